#include "study/print/results.h"

#include <math.h>

#include "rtl_model/timing/folding.h"

/* The architecture and every setting that it has. */
static json_t *settings_record(const Settings *settings)
{
    json_t *record = json_pack("{ss}", "architecture", settings->architecture->name);
    for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
        if (!settings_has(settings, setting))
            continue;
        const SettingInfo *info = setting_info(setting);
        g_autofree char *text = settings_text(settings, setting);
        bool unlimited = g_str_equal(text, "unlimited");
        double number = unlimited ? NAN : g_ascii_strtod(text, NULL);
        json_object_set_new(record, info->key, info->numeric ? record_number(number) : json_string(text));
    }
    json_object_set_new(record, "classify", json_boolean(settings->design.classify));
    json_object_set_new(record, "serial", json_boolean(settings->hardware.serial));
    json_object_set_new(record, "costs", record_text(settings->hardware.library.name));
    return record;
}

static json_t *counts_record(const Counts *counts)
{
    json_t *record = json_object();
    for (Operator kind = 0; kind < OPERATOR_KINDS; kind++)
        json_object_set_new(record, operator_info[kind].name, json_integer((json_int_t)counts->of[kind]));
    return record;
}

static json_t *add_footprint(json_t *record, const Footprint *footprint)
{
    json_object_set_new(record, "operators", counts_record(&footprint->operators));
    json_object_set_new(record, "area_aau", record_number(footprint->area));
    return record;
}

static json_t *module_records(const Cost *cost)
{
    json_t *modules = json_array();
    for (int id = 0; id < cost->net->module_count; id++) {
        json_t *module = json_pack("{ss}", "name", cost->net->modules[id]->name);
        json_array_append_new(modules, add_footprint(module, &cost->modules[id]));
    }
    return modules;
}

static json_t *step_records(const Schedule *schedule)
{
    json_t *steps = json_array();
    for (int id = 0; id < schedule->net->step_count; id++) {
        const StepTime *step = &schedule->steps[id];
        if (step->present)
            json_array_append_new(
                steps, json_pack("{sssIsIso}", "name", schedule->net->steps[id]->name, "start",
                                 (json_int_t)step->start, "end", (json_int_t)step->end, "slack",
                                 schedule->folding ? json_null() : json_integer((json_int_t)step->slack)));
    }
    return steps;
}

static json_t *path_records(const Schedule *schedule)
{
    json_t *path = json_array();
    for (int i = 0; i < schedule->path_length; i++) {
        Signal node = schedule->path[i];
        const NodeTime *time = &schedule->nodes[node->id];
        json_array_append_new(path,
                              json_pack("{sssssisIsI}", "signal", node_path(node).text, "operator",
                                        operator_info[node_operator(node)].name, "levels", node_levels(node),
                                        "start", (json_int_t)time->first, "end", (json_int_t)time->end));
    }
    return path;
}

static json_t *use_record(const Cost *cost, Phase phase)
{
    json_t *record = json_object();
    for (Operator kind = 0; kind < OPERATOR_KINDS; kind++)
        json_object_set_new(record, operator_info[kind].name, record_number(cost_use(cost, phase, kind)));
    return record;
}

static json_t *phase_record(const Cost *cost, const PhaseCost *phase)
{
    const Schedule *schedule = phase->schedule;
    json_t *record = json_pack(
        "{ss sI so so so so so so}", "name", schedule->phase->name, "time_atu", (json_int_t)schedule->time,
        "time_ns", record_number((double)schedule->time * cost->hardware.library.atu_ns), "energy_pj",
        record_number(phase->energy_pj), "critical_path", counts_record(&schedule->path_operators), "active",
        counts_record(&phase->active), "use", use_record(cost, schedule->phase), "steps",
        step_records(schedule));
    if (schedule->folding)
        json_object_set_new(record, "ample_atu", json_integer((json_int_t)schedule->folding->ample_time));
    return record;
}

static json_t *storage_record(const Cost *cost)
{
    const Storage *storage = &cost->storage;
    uint64_t bits = storage->state_bits + storage->buffer_bits;
    return json_pack("{sI sI sI so so}", "storage_bits", (json_int_t)bits, "state_bits",
                     (json_int_t)storage->state_bits, "buffer_bits", (json_int_t)storage->buffer_bits,
                     "register_area_aau", record_number(storage->area), "register_area_um2",
                     record_number(storage->area * cost->hardware.library.aau_um2));
}

json_t *cost_record_without_paths(const Model *model)
{
    const Cost *cost = model->cost;
    json_t *phases = json_array();
    for (int id = 0; id < model->net->phase_count; id++)
        json_array_append_new(phases, phase_record(cost, &cost->phases[id]));
    json_t *record = settings_record(&model->settings);
    add_footprint(record, &cost->total);
    json_object_set_new(record, "area_um2", record_number(cost->total.area * cost->hardware.library.aau_um2));
    if (hardware_is_folded(&cost->hardware))
        json_object_update_new(record, json_pack("{ss so}", "area_omits", "multiplexers and control",
                                                 "parallel", add_footprint(json_object(), &cost->parallel)));
    json_object_update_new(record, storage_record(cost));
    const PhaseCost *recall = &cost->phases[model->net->recall.id];
    json_object_update_new(record, json_pack("{so sI so so}", "modules", module_records(cost), "recall_atu",
                                             (json_int_t)recall->schedule->time, "recall_energy_pj",
                                             record_number(recall->energy_pj), "phases", phases));
    return record;
}

json_t *cost_record(const Model *model)
{
    json_t *record = cost_record_without_paths(model);
    for (int id = 0; id < model->net->phase_count; id++)
        json_object_set_new(json_array_get(json_object_get(record, "phases"), id), "path",
                            path_records(model->cost->phases[id].schedule));
    return record;
}
