#include "support/error.h"

void error_set(GError **error, ErrorCode code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(TACSIM_ERROR, code, format, arguments));
    va_end(arguments);
}

void *allocate_array(size_t count, size_t size, const char *what, GError **error)
{
    void *array = g_try_malloc0_n(MAX(count, 1), size);
    if (!array)
        failure(error, "not enough memory for %s (%.0f MB)", what, (double)count * (double)size / 1e6);
    return array;
}
