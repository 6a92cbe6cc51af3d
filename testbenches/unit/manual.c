/* The commands that the manual shows in `sh` blocks, each page's in a folder of its own, and its links. */
#include "testbenches/support/running.h"

static void check_page(const char *page)
{
    g_autofree char *folder = g_path_get_basename(page);
    assert_shell(
        "mkdir %s; cd %s; ln -s \"$PROJECT/examples\" .\n"
        "sed -n '/^```sh$/,/^```$/{/^```/!p}' \"$PROJECT/%s\" >commands.sh; bash -e commands.sh </dev/null",
        folder, folder, page);
    g_autofree char *broken = shell_output(
        "cd \"$PROJECT/$(dirname %s)\"; { grep -o '](\\([^)#:]*\\)[)#]' %s || true; } | sed 's/^..//; "
        "s/.$//' |\n"
        "while read -r target; do [ -z \"$target\" ] || [ -e \"$target\" ] || echo \"$target\"; done",
        page, folder);
    if (*broken)
        fail_msg("%s links to nothing at: %s", page, broken);
}

TEST(every_page_works)
{
    check_page("README.md");
    g_autoptr(GDir) docs = g_dir_open("docs", 0, NULL);
    g_autofree char *readme = file_text("README.md");
    for (const char *name; (name = g_dir_read_name(docs));) {
        g_autofree char *page = g_build_filename("docs", name, NULL);
        if (!g_str_has_suffix(name, ".md"))
            continue;
        check_page(page);
        assert_contains(readme, page);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_page_works)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
