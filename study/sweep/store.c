#include "study/sweep/store.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { PAGE_POINTS = 64, PAGES = 127, TEXT_BUFFER = 1 << 16 };

/* A page of the table of points. It can only be in the slot that its number gives. */
typedef struct {
    uint32_t number;
    bool loaded, changed;
    Stored points[PAGE_POINTS];
} Page;

struct Store {
    int table, texts; /* files */
    Page pages[PAGES];
    GString *recent; /* the texts after the first `written` bytes */
    uint64_t written;
    int failure; /* the first errno */
};

static int open_nameless(void)
{
    g_autofree char *path = g_build_filename(g_get_tmp_dir(), "tacsim-XXXXXX", NULL);
    int file = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    if (file >= 0)
        unlink(path);
    return file;
}

Store *store_new(GError **error)
{
    g_autoptr(Store) store = g_new0(Store, 1);
    store->recent = g_string_new(NULL);
    store->table = open_nameless();
    store->texts = open_nameless();
    if (store->table < 0 || store->texts < 0)
        store->failure = errno;
    return store_check(store, error) ? g_steal_pointer(&store) : NULL;
}

void store_free(Store *store)
{
    if (!store)
        return;
    if (store->table >= 0)
        close(store->table);
    if (store->texts >= 0)
        close(store->texts);
    g_string_free(store->recent, TRUE);
    g_free(store);
}

static void note_failure(Store *store, int cause)
{
    store->failure = store->failure ? store->failure : cause;
}

static void write_at(Store *store, int file, const void *bytes, size_t length, uint64_t offset)
{
    ssize_t written = pwrite(file, bytes, length, (off_t)offset);
    if (written != (ssize_t)length)
        note_failure(store, written < 0 ? errno : ENOSPC);
}

/* What lies past the file's end reads as zeros. */
static void read_at(Store *store, int file, void *bytes, size_t length, uint64_t offset)
{
    ssize_t read = pread(file, bytes, length, (off_t)offset);
    if (read < 0)
        note_failure(store, errno);
    memset((char *)bytes + MAX(read, 0), 0, length - MAX(read, 0));
}

static Page *page_of(Store *store, uint32_t point)
{
    uint32_t number = point / PAGE_POINTS;
    Page *page = &store->pages[number % PAGES];
    if (page->loaded && page->number == number)
        return page;
    if (page->changed)
        write_at(store, store->table, page->points, sizeof page->points, page->number * sizeof page->points);
    read_at(store, store->table, page->points, sizeof page->points, number * sizeof page->points);
    page->number = number;
    page->loaded = true;
    page->changed = false;
    return page;
}

void store_put(Store *store, uint32_t point, const Answer *answer, uint32_t layout, const GString *text)
{
    Page *page = page_of(store, point);
    page->points[point % PAGE_POINTS] =
        (Stored){*answer, layout, (uint32_t)text->len, store->written + store->recent->len};
    page->changed = true;
    if (g_string_append_len(store->recent, text->str, (gssize)text->len)->len < TEXT_BUFFER)
        return;
    write_at(store, store->texts, store->recent->str, store->recent->len, store->written);
    store->written += store->recent->len;
    g_string_truncate(store->recent, 0);
}

Stored store_get(Store *store, uint32_t point)
{
    return page_of(store, point)->points[point % PAGE_POINTS];
}

void store_read_text(Store *store, const Stored *stored, GString *text)
{
    g_string_set_size(text, stored->length);
    if (stored->offset >= store->written)
        memcpy(text->str, store->recent->str + (stored->offset - store->written), text->len);
    else
        read_at(store, store->texts, text->str, text->len, stored->offset);
}

bool store_check(Store *store, GError **error)
{
    return !store->failure ||
           failure(error, "cannot keep the sweep's points in %s: %s; TMPDIR names another folder",
                   g_get_tmp_dir(), g_strerror(store->failure));
}
