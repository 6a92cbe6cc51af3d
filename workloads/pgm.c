#include "workloads/pgm.h"

#include <errno.h>

#include "support/output.h"

/* The next character, where a comment counts as the line end that closes it. */
static int next_character(FILE *file)
{
    int character = getc_unlocked(file);
    if (character == '#')
        while (character != '\n' && character != '\r' && character != EOF)
            character = getc_unlocked(file);
    return character;
}

/* Also takes the one white space that ends the number. A number past the largest size is cut to one past. */
static bool read_decimal(FILE *file, uint32_t *number)
{
    int character;
    do
        character = next_character(file);
    while (g_ascii_isspace(character));
    if (!g_ascii_isdigit(character))
        return false;
    for (*number = 0; g_ascii_isdigit(character); character = next_character(file))
        *number = MIN(*number * 10 + (uint32_t)(character - '0'), PGM_MOST_PIXELS + 1);
    return character == EOF || g_ascii_isspace(character);
}

static bool read_binary(FILE *file, uint32_t white, uint32_t *number)
{
    int high = white > UINT8_MAX ? getc_unlocked(file) : 0, low = getc_unlocked(file);
    *number = (uint32_t)high << 8 | (uint32_t)low;
    return low != EOF;
}

static bool read_header(FILE *file, const char *path, Picture *picture, bool *plain, GError **error)
{
    char magic[2];
    if (fread(magic, sizeof magic, 1, file) != 1 || magic[0] != 'P' || (magic[1] != '2' && magic[1] != '5'))
        return failure(error, "%s is not a PGM image, which starts with P2 or P5", path);
    *plain = magic[1] == '2';
    if (!read_decimal(file, &picture->width) || !read_decimal(file, &picture->height) ||
        !read_decimal(file, &picture->white))
        return failure(error, "%s: the header needs a width, a height and a largest grey value", path);
    uint64_t count = (uint64_t)picture->width * picture->height;
    if (count == 0 || count > PGM_MOST_PIXELS)
        return failure(error, "%s: an image must have from 1 to %d pixels", path, PGM_MOST_PIXELS);
    if (picture->white == 0 || picture->white > UINT16_MAX)
        return failure(error, "%s: the largest grey value must be from 1 to %d", path, UINT16_MAX);
    return true;
}

static bool read_picture(FILE *file, const char *path, Picture *picture, GError **error)
{
    bool plain;
    if (!read_header(file, path, picture, &plain, error))
        return false;
    uint32_t count = picture->width * picture->height;
    picture->pixels = allocate_array(count, sizeof(uint16_t), "the image", error);
    for (uint32_t i = 0, grey; picture->pixels && i < count; i++) {
        bool found = plain ? read_decimal(file, &grey) : read_binary(file, picture->white, &grey);
        if (!found || grey > picture->white)
            return failure(error, "%s, row %u, column %u: %s", path, i / picture->width + 1,
                           i % picture->width + 1,
                           found        ? "the pixel is above the header's largest grey value"
                           : feof(file) ? "the image ends early"
                                        : "the pixel is not a whole number");
        picture->pixels[i] = (uint16_t)grey;
    }
    return picture->pixels != NULL;
}

bool pgm_read(const char *path, Picture *picture, GError **error)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return failure(error, "cannot read %s: %s", path, g_strerror(errno));
    bool done = read_picture(file, path, picture, error);
    fclose(file);
    return done;
}

bool pgm_write(const char *path, const Picture *picture, GError **error)
{
    g_autoptr(Output) output = output_open(path, error);
    if (!output)
        return false;
    FILE *stream = output_stream(output);
    fprintf(stream, "P5\n%u %u\n%u\n", picture->width, picture->height, picture->white);
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++) {
        if (picture->white > UINT8_MAX)
            putc_unlocked(picture->pixels[i] >> 8, stream);
        putc_unlocked(picture->pixels[i] & UINT8_MAX, stream);
    }
    return output_commit(output, error);
}

void picture_clear(Picture *picture)
{
    g_clear_pointer(&picture->pixels, g_free);
}
