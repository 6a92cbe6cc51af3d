#include "study/model.h"

#include "rtl_model/diagram/diagram.h"

Model *model_new(const Settings *settings, const Dataset *dataset, GError **error)
{
    g_autoptr(Model) model = g_new0(Model, 1);
    Settings *complete = &model->settings;
    *complete = *settings;
    if (!settings_complete(complete, dataset, error))
        return NULL;
    model->net = net_new(complete->architecture->name);
    complete->architecture->build(model->net, &complete->design);
    if (!net_finish(model->net, error))
        return NULL;
    model->cost = cost_new(model->net, &complete->hardware, complete->arithmetic, error);
    return model->cost ? g_steal_pointer(&model) : NULL;
}

void model_free(Model *model)
{
    if (!model)
        return;
    cost_free(model->cost);
    net_free(model->net);
    g_free(model);
}

char *model_title(const Model *model)
{
    const Settings *settings = &model->settings;
    GString *title = g_string_new(settings->architecture->title);
    for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
        bool is_size = setting <= SETTING_HIDDEN;
        if (!settings_has(settings, setting) || setting == SETTING_SCHEDULE ||
            !(is_size || settings->given[setting]))
            continue;
        g_autofree char *text = settings_text(settings, setting);
        g_string_append_printf(title, ", %s=%s", setting_info(setting)->key, text);
    }
    if (settings->design.classify)
        g_string_append(title, ", classifying");
    return g_string_free(title, FALSE);
}

char *model_assumptions(const Model *model)
{
    const Hardware *hardware = &model->settings.hardware;
    if (hardware_is_folded(hardware))
        return g_strdup_printf("%s, %s costs", hardware->serial ? "serial" : "folded",
                               hardware->library.name);
    g_autofree char *schedule = settings_text(&model->settings, SETTING_SCHEDULE);
    return g_strdup_printf("%s schedule, %s costs", schedule, hardware->library.name);
}

char *model_diagram(const Model *model)
{
    g_autofree char *design = model_title(model), *assumptions = model_assumptions(model);
    g_autofree char *title = g_strdup_printf("%s (%s)", design, assumptions),
                    *valid = g_utf8_make_valid(title, -1);
    return diagram_dot(model->cost, valid);
}
