#include "rtl_model/verilog/stimulus.h"
#include "study/export/parts.h"
#include "study/print/grid.h"

bool export_is_possible(const Export *job, GError **error)
{
    const Model *model = job->model;
    if (!verilog_accepts(model->cost, model->settings.arithmetic, error))
        return false;
    Cycles lengths = replay_lengths(job);
    uint64_t length = 0;
    for (int id = 0; id < model->net->phase_count; id++)
        length += lengths.of[id];
    return length <= MOST_BENCH_CYCLES ||
           misuse(error, "the bench would have %s cycles, and may have %s; lower --bench-cycles",
                  figure_of_count(length).text, figure_of_count(MOST_BENCH_CYCLES).text);
}

static bool holds_an_export(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, RTL_LIST, NULL);
    g_autofree char *list = NULL;
    return g_file_get_contents(path, &list, NULL, NULL) && g_str_has_prefix(list, RTL_MARK);
}

bool export_verilog(const Export *job, const char *folder, GError **error)
{
    if (!*folder)
        return misuse(error, "the export needs a folder's name");
    g_autoptr(FileSet) files = file_set_new();
    Rtl rtl = {job->circuit, job->model->cost, job->options.clocking};
    Replay replay = {0};
    if (!export_is_possible(job, error))
        return false;
    /* The mark is written first, so that an export that fails half way can be made again. */
    verilog_write(&rtl, files);
    if (!replay_write(job, files, &replay, error))
        return false;
    sheet_write(job, &rtl, &replay, files);
    if (job->trained)
        append_state(file_set_add(files, "trained.hex"), job->model->net, job->trained);
    return (holds_an_export(folder) || file_set_is_new_to(files, folder, error)) &&
           file_set_write(files, folder, error);
}
