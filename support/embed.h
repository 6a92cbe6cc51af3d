/* Text files built into the library, so that an installed tacsim needs no checkout.
 * The compiler does not record them as dependencies: a rule in mk/ must. */
#pragma once

/* At file scope, defines the string `symbol` as the file at `path` from the project's root. */
#define EMBED(symbol, path)                                                                   \
    __asm__(".pushsection .rodata\n" #symbol ": .incbin \"" path "\"\n.byte 0\n.popsection"); \
    extern const char symbol[] __attribute__((visibility("hidden"))) /* NOLINT */
