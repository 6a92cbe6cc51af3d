/* Linear units with a bias, trained by the delta rule. */
#include "tacsim/modules.h"

Linear linear_new(Net *net, const char *module, Axes units, Axis inputs, double start, double spread)
{
    net_module(net, module);
    Signal weight = net_register(net, "weight", AXES(inputs, units.axis[0], units.axis[1]), start, spread);
    return (Linear){module, inputs, weight, net_register(net, "bias", units, start, spread)};
}

Signal linear_output(Net *net, const Linear *linear, Signal x)
{
    net_module(net, linear->module);
    return net_sum_with(net, "sum", net_mul(net, "product", linear->weight, x), linear->inputs, linear->bias);
}

void linear_update(Net *net, const Linear *linear, Signal x, Signal delta, Signal enable)
{
    net_module(net, linear->module);
    Signal change = net_mul(net, "change", delta, x);
    net_write(net, linear->weight, net_add(net, "new_weight", linear->weight, change), enable);
    net_write(net, linear->bias, net_add(net, "new_bias", linear->bias, delta), enable);
}
