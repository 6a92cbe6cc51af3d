#include "study/sweep/point.h"

#include <math.h>

Point point_new(uint32_t number)
{
    return (Point){.number = number, .milestones = g_array_new(FALSE, FALSE, sizeof(Milestone))};
}

void point_clear(Point *point)
{
    g_free(point->failure);
    g_clear_pointer(&point->milestones, g_array_unref);
    json_decref(point->record);
    *point = (Point){0};
}

static const struct {
    const char *key;
    size_t offset;
    bool optional;
} parts[] = {
    {"cycles", offsetof(Milestone, cycles), false},
    {"longest_phase", offsetof(Milestone, longest_phase), false},
    {"time_atu", offsetof(Milestone, time), false},
    {"energy_pj", offsetof(Milestone, energy_pj), true},
    {"nmse", offsetof(Milestone, score.nmse), true},
    {"r2", offsetof(Milestone, score.r2), true},
    {"error_percent", offsetof(Milestone, score.error_percent), true},
};

static double *part_of(Milestone *milestone, size_t part)
{
    return (double *)((char *)milestone + parts[part].offset);
}

static json_t *milestone_to_json(Milestone milestone)
{
    json_t *json = json_object();
    for (size_t part = 0; part < G_N_ELEMENTS(parts); part++)
        if (!isnan(*part_of(&milestone, part)))
            json_object_set_new(json, parts[part].key, record_number(*part_of(&milestone, part)));
    return json;
}

json_t *point_to_json(const Point *point)
{
    if (point->failure)
        return json_pack("{sIsosO}", "point", (json_int_t)point->number, "failure",
                         record_text(point->failure), "record", point->record);
    json_t *milestones = json_array();
    for (unsigned i = 0; i < point->milestones->len; i++)
        json_array_append_new(milestones, milestone_to_json(g_array_index(point->milestones, Milestone, i)));
    return json_pack("{sIsIsosososO}", "point", (json_int_t)point->number, "task", (json_int_t)point->task,
                     "area_aau", record_number(point->area), "cycle_atu", record_number(point->cycle_time),
                     "milestones", milestones, "record", point->record);
}

static bool add_milestone(Point *point, const json_t *json)
{
    Milestone milestone;
    for (size_t part = 0; part < G_N_ELEMENTS(parts); part++) {
        const json_t *value = json_object_get(json, parts[part].key);
        if (!parts[part].optional && (!json_is_number(value) || json_number_value(value) < 0))
            return false;
        *part_of(&milestone, part) = json_is_number(value) ? json_number_value(value) : NAN;
    }
    g_array_append_val(point->milestones, milestone);
    return true;
}

bool point_from_json(Point *point, json_t *json)
{
    json_int_t number, task;
    json_t *record, *milestones;
    const char *failure = NULL;
    if (json_unpack(json, "{sIs?sso}", "point", &number, "failure", &failure, "record", &record) != 0 ||
        number != (uint32_t)number || !json_object_get(record, "architecture"))
        return false;
    *point = point_new((uint32_t)number);
    point->record = json_incref(record);
    point->failure = g_strdup(failure);
    if (failure)
        return true;
    if (json_unpack(json, "{sIsFsFso}", "task", &task, "area_aau", &point->area, "cycle_atu",
                    &point->cycle_time, "milestones", &milestones) != 0)
        return false;
    point->task = (uint32_t)task;
    for (size_t i = 0; i < json_array_size(milestones); i++)
        if (!add_milestone(point, json_array_get(milestones, i)))
            return false;
    return task == point->task && point->milestones->len;
}
