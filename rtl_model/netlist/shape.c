#include "rtl_model/netlist/shape.h"

int shape_find(const Shape *shape, Axis axis)
{
    for (int i = 0; i < shape->rank; i++)
        if (shape->axes[i] == axis)
            return i;
    return -1;
}

bool shape_includes(const Shape *whole, const Shape *part)
{
    for (int i = 0; i < part->rank; i++)
        if (shape_find(whole, part->axes[i]) < 0)
            return false;
    return true;
}

bool shape_add(Shape *shape, Axis axis)
{
    if (shape_find(shape, axis) >= 0)
        return true;
    if (shape->rank == MAX_RANK || __builtin_mul_overflow(shape->count, axis->size, &shape->count))
        return false;
    int i = shape->rank++;
    for (; i > 0 && shape->axes[i - 1]->id > axis->id; i--)
        shape->axes[i] = shape->axes[i - 1];
    shape->axes[i] = axis;
    return true;
}

Shape shape_without(const Shape *shape, Axis axis)
{
    Shape rest = SCALAR_SHAPE;
    for (int i = 0; i < shape->rank; i++)
        if (shape->axes[i] != axis)
            shape_add(&rest, shape->axes[i]);
    return rest;
}

uint64_t shape_stride(const Shape *shape, Axis axis)
{
    uint64_t stride = 1;
    for (int i = shape->rank - 1; i >= 0; i--) {
        if (shape->axes[i] == axis)
            return stride;
        stride *= shape->axes[i]->size;
    }
    return 0;
}

Place shape_place(const Shape *shape, uint64_t element)
{
    Place place = {{0}};
    for (int i = shape->rank - 1; i >= 0; i--) {
        place.at[i] = element % shape->axes[i]->size;
        element /= shape->axes[i]->size;
    }
    return place;
}

Strides shape_strides(const Shape *walked, const Shape *read)
{
    Strides strides = {{0}};
    for (int i = 0; i < walked->rank; i++)
        strides.along[i] = shape_stride(read, walked->axes[i]);
    return strides;
}

uint32_t axis_size(Axis axis)
{
    return axis ? axis->size : 0;
}
