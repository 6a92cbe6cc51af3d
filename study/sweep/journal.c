#include "study/sweep/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "study/sweep/header.h"

struct Journal {
    char *path;
    FILE *stream; /* for reading; lines are written to its descriptor */
    json_t *header;
    char *line;
    size_t capacity, line_number;
    off_t end; /* of the last whole line */
    bool writable;
    bool unfinished; /* something follows it */
};

static bool cannot(const Journal *journal, const char *verb, GError **error)
{
    return failure(error, "cannot %s the journal %s: %s", verb, journal->path, g_strerror(errno));
}

static Journal *open_file(const char *path, int flags, GError **error)
{
    g_autoptr(Journal) journal = g_new0(Journal, 1);
    journal->path = g_strdup(path);
    journal->writable = flags != O_RDONLY;
    int descriptor = open(path, flags | O_CLOEXEC | O_NONBLOCK, 0666);
    struct stat status;
    if (descriptor < 0 || !(journal->stream = fdopen(descriptor, "r")) || fstat(descriptor, &status) != 0)
        cannot(journal, "open", error);
    else if (!S_ISREG(status.st_mode))
        error_set(error, ERROR_FAILURE, "the journal %s must be a regular file", path);
    else
        return g_steal_pointer(&journal);
    return NULL;
}

/* An editor may have taken the last line's end off. A writer does that point again, rather than mend it. */
static bool is_whole(const Journal *journal, size_t length)
{
    if (journal->line[length - 1] == '\n')
        return true;
    g_autoptr(json_t) json = journal->writable ? NULL : json_loadb(journal->line, length, 0, NULL);
    return json;
}

/* The next whole line that is not blank, in journal->line, and its length; 0 at the end. */
static size_t next_line(Journal *journal)
{
    for (ssize_t length; (length = getline(&journal->line, &journal->capacity, journal->stream)) > 0;) {
        if ((journal->unfinished = !is_whole(journal, length)))
            break;
        journal->line_number++;
        journal->end += length;
        if (strspn(journal->line, " \t\r\n") < (size_t)length)
            return length;
    }
    return 0;
}

/* Leaves the header NULL if the file is empty, or holds only the beginning of one. */
static bool read_header(Journal *journal, GError **error)
{
    char start[sizeof HEADER_START - 1];
    size_t known = fread(start, 1, sizeof start, journal->stream);
    if (memcmp(start, HEADER_START, known) != 0)
        return failure(error, "%s is not a sweep's journal", journal->path);
    rewind(journal->stream);
    size_t length = next_line(journal);
    if (ferror(journal->stream))
        return cannot(journal, "read", error);
    return !length || (journal->header = json_loadb(journal->line, length, 0, NULL)) ||
           failure(error, "%s:1: the journal's header is damaged", journal->path);
}

Journal *journal_open_to_read(const char *path, GError **error)
{
    g_autoptr(Journal) journal = open_file(path, O_RDONLY, error);
    if (!journal || !read_header(journal, error))
        return NULL;
    if (!journal->header)
        error_set(error, ERROR_FAILURE, "the journal %s is empty", path);
    return journal->header ? g_steal_pointer(&journal) : NULL;
}

static char *line_of(const json_t *json)
{
    g_autofree char *text = json_dumps(json, JSON_COMPACT);
    return g_strconcat(text, "\n", NULL);
}

Journal *journal_open_to_write(const char *path, json_t *header, GError **error)
{
    g_autoptr(Journal) journal = open_file(path, O_RDWR | O_CREAT, error);
    if (!journal)
        return NULL;
    if (flock(fileno(journal->stream), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        error_set(error, ERROR_FAILURE, "another sweep is writing the journal %s", path);
        return NULL;
    }
    if (!read_header(journal, error))
        return NULL;
    if (journal->header)
        return g_steal_pointer(&journal);
    journal->header = json_incref(header);
    g_autofree char *line = line_of(header);
    return journal_append(journal, line, error) ? g_steal_pointer(&journal) : NULL;
}

void journal_free(Journal *journal)
{
    if (!journal)
        return;
    if (journal->stream)
        fclose(journal->stream);
    json_decref(journal->header);
    free(journal->line);
    g_free(journal->path);
    g_free(journal);
}

json_t *journal_header(const Journal *journal)
{
    return journal->header;
}

bool journal_read(Journal *journal, uint32_t points, uint32_t tasks, Point *point, GError **error)
{
    size_t length = feof(journal->stream) ? 0 : next_line(journal);
    if (!length)
        return !feof(journal->stream) && cannot(journal, "read", error);
    g_autoptr(json_t) json = json_loadb(journal->line, length, 0, NULL);
    return (point_from_json(point, json) && point->number < points && point->task < tasks) ||
           failure(error,
                   "%s:%zu: this line is damaged; delete it, and the sweep will work that point out again",
                   journal->path, journal->line_number);
}

char *journal_line(const Point *point)
{
    g_autoptr(json_t) json = point_to_json(point);
    return line_of(json);
}

bool journal_append(Journal *journal, const char *line, GError **error)
{
    int descriptor = fileno(journal->stream);
    if (journal->unfinished && ftruncate(descriptor, journal->end) != 0)
        return cannot(journal, "write", error);
    journal->unfinished = true;
    size_t length = strlen(line);
    for (size_t done = 0; done < length;) {
        ssize_t written = pwrite(descriptor, line + done, length - done, journal->end + (off_t)done);
        if (written < 0)
            return cannot(journal, "write", error);
        done += written;
    }
    journal->end += (off_t)length;
    journal->unfinished = false;
    return true;
}

bool journal_sync(Journal *journal, GError **error)
{
    return fdatasync(fileno(journal->stream)) == 0 || cannot(journal, "write", error);
}
