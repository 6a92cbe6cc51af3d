/* Any JSON as a saved scaling. One that is accepted must be safe to load new rows with. */
#include <string.h>

#include "testbenches/fuzz/fuzz.h"
#include "workloads/scaling_json.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const tables[] = {"a,b,c\n1,2,p\n3,4,q\n", "1,2,3\n4,5,6\n", "1\n2\n3\n4\n"};
    json_t *json = json_loadb((const char *)data, size, 0, NULL);
    g_auto(Scaling) scaling = {0};
    bool accepted = json && scaling_from_json(json, &scaling, NULL);
    json_decref(json);
    for (size_t i = 0; accepted && i < G_N_ELEMENTS(tables); i++) {
        const char *path = fuzz_file("input.csv", (const uint8_t *)tables[i], strlen(tables[i]));
        dataset_free(dataset_load_new(&scaling, path, NULL));
    }
    return 0;
}
