#include "rtl_model/engine/native/printer.h"

#include "support/embed.h"

EMBED(kernel_source, KERNEL_SOURCE);

/* In vectors. Short loops are written out and small arrays are local, so that they can live in registers. */
enum { MOST_UNROLLED = 8, MOST_UNROLLED_IN_ALL = 8, MOST_LOCAL = 32 };

/* An axis's position: `first`, plus `step` times the variable p<axis> unless that is 0. */
typedef struct {
    size_t first, step;
} Position;

typedef struct {
    const VectorPlan *plan;
    bool wraps;
    GString *constants, *code;
    GHashTable *names; /* of the constants, by their text */
    GStringChunk *texts;
    Position positions[LAYOUT_AXES];
    GPtrArray *masks; /* shared ones */
    size_t kernels;
} Printer;

/* A text that lasts as long as the printer. */
static const char *G_GNUC_PRINTF(2, 3) text(Printer *printer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *made = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert(printer->texts, made);
}

#define PRINT(printer, ...) g_string_append_printf((printer)->code, __VA_ARGS__)

/* ---- Constants ---- */

static const char *constant_named(Printer *printer, const char *type, const char *value)
{
    const char *name = g_hash_table_lookup(printer->names, value);
    if (name)
        return name;
    name = text(printer, "c%u", g_hash_table_size(printer->names));
    g_hash_table_insert(printer->names, (void *)value, (void *)name);
    g_string_append_printf(printer->constants, "static const %s %s[] __attribute__((aligned(64))) = {%s};\n",
                           type, name, value);
    return name;
}

static const char *real(Printer *printer, double value)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    return text(printer, "%s", g_ascii_formatd(digits, sizeof digits, "%.17e", value));
}

static const char *lut_text(Printer *printer, const Lut *lut)
{
    if (!lut->entries)
        return "0";
    g_autoptr(GString) entries = g_string_new(NULL);
    for (int i = 0; i < 1 << lut->address_bits; i++)
        g_string_append_printf(entries, "%d,", lut->entries[i]);
    const char *name = constant_named(printer, "int32_t", text(printer, "%s", entries->str));
    return text(printer, "%d, %d, %d, %d, %d, (int32_t *)%s", lut->function, lut->address_bits, lut->point,
                lut->shift, lut->octave, name);
}

static const char *settings_named(Printer *printer, const Settings *s)
{
    const char *value =
        text(printer, "{{%d, %d, %d}, %d, %s, %s, %u, %d, %d, %d, %d, %d, {%d, %s, %s}, {%s}}", s->shifts[0],
             s->shifts[1], s->shifts[2], s->bits, real(printer, s->value), real(printer, s->high), s->size,
             s->across, s->uniform, s->biased, s->tree, s->port, s->table.function,
             real(printer, s->table.scale), real(printer, s->table.offset), lut_text(printer, &s->lut));
    return constant_named(printer, "Settings", value);
}

/* ---- Places ---- */

static bool is_local(const Array *array)
{
    return array->vectors <= MOST_LOCAL;
}

static const char *position_text(Printer *printer, int axis)
{
    Position position = axis == NO_AXIS ? (Position){0} : printer->positions[axis];
    return position.step ? text(printer, "%zu + p%d * %zu", position.first, axis, position.step)
                         : text(printer, "%zu", position.first);
}

static const char *array_text(Printer *printer, int array)
{
    return text(printer, is_local(plan_array(printer->plan, array)) ? "a%d" : "memory->a%d", array);
}

/* The access's place in its array, counted in `unit`s of elements. */
static const char *index_text(Printer *printer, const Access *access, size_t unit)
{
    const char *variable = "";
    size_t offset = access->offset;
    for (int i = 0; i < access->rank; i++) {
        int axis = access->moves[i].axis;
        Position position = printer->positions[axis];
        offset += position.first * access->moves[i].stride;
        if (position.step)
            variable = text(printer, "%sp%d * %zu + ", variable, axis,
                            position.step * access->moves[i].stride / unit);
    }
    return text(printer, "%s%zu", variable, offset / unit);
}

static const char *vector_text(Printer *printer, const Access *access)
{
    if (access->array == NONE)
        return "*(Vector *)0";
    return text(printer, "%s[%s]", array_text(printer, access->array),
                index_text(printer, access, printer->plan->layout.lanes));
}

static const char *element_text(Printer *printer, const Access *access)
{
    if (!access->rank && !access->offset)
        return text(printer, "%s[0][0]", array_text(printer, access->array));
    return text(printer, "((Element *)%s)[%s]", array_text(printer, access->array),
                index_text(printer, access, 1));
}

static const char *value_text(Printer *printer, int instruction, const char *otherwise)
{
    return instruction == NONE ? otherwise : text(printer, "v%d", instruction);
}

/* ---- Instructions ---- */

#define AS_NAME(NAME, name) [KERNEL_##NAME] = "kernel_" #name,

/* Single numbers go to the scalar units, which would be idle. Their conditions leave them no masks. */
static bool is_scalar(const Printer *printer, const Instruction *instruction)
{
    return printer->wraps && instruction->settings.uniform;
}

/* A mask that stays in one place is applied once, at the end of the cycle, to all the alarms behind it. */
static const char *shared_mask(Printer *printer, const Instruction *mask)
{
    if (mask->kernel != KERNEL_LOAD || mask->access.broadcast)
        return NULL;
    for (int i = 0; i < mask->access.rank; i++)
        if (printer->positions[mask->access.moves[i].axis].step)
            return NULL;
    return vector_text(printer, &mask->access);
}

static void print_watch(Printer *printer, const Instruction *all, guint number, const char *settings)
{
    if (is_scalar(printer, &all[number])) {
        PRINT(printer, "scalar_watch_lanes(%s, &scalar_alarm, seen%u, ONE(all));\n", settings, number);
        return;
    }
    int active = all[number].active;
    const char *mask = printer->wraps && active != NONE ? shared_mask(printer, &all[active]) : NULL;
    guint group = printer->masks->len;
    if (mask && !g_ptr_array_find_with_equal_func(printer->masks, mask, g_str_equal, &group))
        g_ptr_array_add(printer->masks, (void *)mask);
    if (mask)
        PRINT(printer, "watch_lanes(%s, &behind%u, seen%u, all);\n", settings, group, number);
    else
        PRINT(printer, "watch_lanes(%s, &w%d, seen%u, %s);\n", settings,
              printer->wraps ? 0 : all[number].watch, number, value_text(printer, active, "all"));
}

static void print_lanewise(Printer *printer, const Instruction *instruction, guint number,
                           const char *settings)
{
    static const char *const names[] = {LANEWISE_KERNELS(AS_NAME)};
    const char *kernel = names[instruction->kernel], *operands[MAX_OPERANDS];
    for (int slot = 0; slot < MAX_OPERANDS; slot++)
        operands[slot] = value_text(printer, instruction->operands[slot], "zero");
    if (is_scalar(printer, instruction))
        PRINT(printer,
              "scalar_Vector seen%u = {0};\nVector v%u = vector_of(scalar_%s(%s, ONE(%s), ONE(%s), ONE(%s), "
              "&seen%u)[0]);\n",
              number, number, kernel, settings, operands[0], operands[1], operands[2], number);
    else
        PRINT(printer, "Vector seen%u = zero, v%u = %s(%s, %s, %s, %s, &seen%u);\n", number, number, kernel,
              settings, operands[0], operands[1], operands[2], number);
}

static void print_instruction(Printer *printer, const Instruction *instruction, guint number,
                              const char *settings)
{
    const Access *access = &instruction->access;
    const char *position = position_text(printer, instruction->along);
    const int *operands = instruction->operands;
    printer->kernels += instruction->kernel < KERNEL_LOAD;
    switch (instruction->kernel) {
    case KERNEL_LOAD:
        PRINT(printer, "Vector v%u = %s(%s);\n", number, access->broadcast ? "vector_of" : "",
              access->broadcast ? element_text(printer, access) : vector_text(printer, access));
        break;
    case KERNEL_STORE:
        PRINT(printer, "%s = v%d;\n", vector_text(printer, access), operands[0]);
        break;
    case KERNEL_POSITION:
        PRINT(printer, "Vector v%u = kernel_position(%s);\n", number, position);
        break;
    case KERNEL_FETCH:
        PRINT(printer, "Vector v%u = kernel_fetch(%s, &ports[%d], rows, %s);\n", number, settings,
              instruction->settings.port, position);
        break;
    case KERNEL_FOLD:
        PRINT(printer, "Vector v%u = kernel_fold(%s, &%s, %s);\n", number, settings,
              vector_text(printer, access), position);
        break;
    case KERNEL_TREE:
        PRINT(printer, "kernel_tree(%s, (Branches){&%s, &%s, %zu}, %s, v%d, %s);\n", settings,
              vector_text(printer, access), vector_text(printer, &instruction->waiting),
              instruction->level_stride, position, operands[0], value_text(printer, operands[1], "zero"));
        break;
    default:
        print_lanewise(printer, instruction, number, settings);
    }
}

/* ---- Statements ---- */

static void open_for(Printer *printer, int axis, size_t count)
{
    PRINT(printer, "for (size_t p%d = 0; p%d < %zu; p%d++) {\n", axis, axis, count, axis);
}

/* A loop's passes from `first` up to `end` are a C loop, `group` at a time. The others are written out. */
typedef struct {
    size_t first, end, group;
} Split;

typedef struct {
    const Instruction *instructions;
    const char **settings;
    guint count;
    Loop loops[2];
    Split splits[2];
} Sweep;

static void print_loops(Printer *printer, const Sweep *sweep, int depth);

static void print_pass(Printer *printer, const Sweep *sweep, int depth, Position position)
{
    if (sweep->loops[depth].axis != NO_AXIS)
        printer->positions[sweep->loops[depth].axis] = position;
    if (depth == 0) {
        print_loops(printer, sweep, 1);
        return;
    }
    PRINT(printer, "{\n");
    for (guint i = 0; i < sweep->count; i++) {
        print_instruction(printer, &sweep->instructions[i], i, sweep->settings[i]);
        if (sweep->instructions[i].watch != NONE && !(printer->wraps && sweep->instructions[i].covered))
            print_watch(printer, sweep->instructions, i, sweep->settings[i]);
    }
    PRINT(printer, "}\n");
}

static void print_loops(Printer *printer, const Sweep *sweep, int depth)
{
    Loop loop = sweep->loops[depth];
    Split split = sweep->splits[depth];
    for (size_t pass = 0; pass < split.first; pass++)
        print_pass(printer, sweep, depth, (Position){pass * loop.step, 0});
    if (split.end > split.first) {
        open_for(printer, loop.axis, (split.end - split.first) / split.group);
        for (size_t pass = split.first; pass < split.first + split.group; pass++)
            print_pass(printer, sweep, depth, (Position){pass * loop.step, split.group * loop.step});
        PRINT(printer, "}\n");
    }
    for (size_t pass = split.end; pass < loop.count; pass++)
        print_pass(printer, sweep, depth, (Position){pass * loop.step, 0});
}

/* A tree's loop is left only the leaves that are all treated alike. */
static Split split_of(const Printer *printer, Loop loop, const Instruction *last, bool written_out)
{
    if (written_out || loop.count == 1)
        return (Split){0, 0, 1};
    if (last->kernel != KERNEL_TREE || last->along != loop.axis)
        return (Split){0, loop.count, 1};
    if (!printer->plan->ideal)
        return (Split){1, loop.count - last->settings.across, 1};
    size_t group = 1 << KNOWN_LEVELS;
    return (Split){0, (loop.count - 1) / group * group, group};
}

static void print_sweep(Printer *printer, const Statement *statement)
{
    guint count = statement->instructions->len;
    g_autofree const char **settings = g_new(const char *, count);
    const Instruction *instructions = (const Instruction *)statement->instructions->data;
    for (guint i = 0; i < count; i++)
        settings[i] = settings_named(printer, &instructions[i].settings);
    Loop rows = statement->rows, loop = statement->loop;
    Sweep sweep = {instructions, settings, count, .loops = {rows, loop}};
    sweep.splits[0] =
        split_of(printer, rows, &instructions[count - 1], rows.count * loop.count <= MOST_UNROLLED_IN_ALL);
    sweep.splits[1] = split_of(printer, loop, &instructions[count - 1], loop.count <= MOST_UNROLLED);
    print_loops(printer, &sweep, 0);
}

static void print_block(Printer *printer, const GPtrArray *block)
{
    for (guint i = 0; i < block->len; i++) {
        const Statement *statement = block->pdata[i];
        Loop loop = statement->loop;
        switch (statement->kind) {
        case STATEMENT_SWEEP:
            print_sweep(printer, statement);
            continue;
        case STATEMENT_FOR:
            open_for(printer, loop.axis, loop.count);
            printer->positions[loop.axis] = (Position){0, loop.step};
            break;
        case STATEMENT_AT:
            PRINT(printer, "{\nsize_t p%d = (size_t)(int32_t)%s / %zu;\n", loop.axis,
                  element_text(printer, &statement->subject), loop.step);
            printer->positions[loop.axis] = (Position){0, loop.step};
            break;
        case STATEMENT_IF:
            PRINT(printer, "if (%s != 0) {\n", element_text(printer, &statement->subject));
            break;
        }
        print_block(printer, statement->body);
        PRINT(printer, "}\n");
    }
}

/* ---- The function ---- */

static guint watch_count(const Printer *printer)
{
    return printer->wraps ? 1 : printer->plan->watched->len;
}

/* The prologue or a cycle, and then the alarms behind its shared masks. */
static void print_stretch(Printer *printer, const GPtrArray *block)
{
    g_autoptr(GPtrArray) masks = printer->masks = g_ptr_array_new();
    PRINT(printer, "{\n");
    gssize start = (gssize)printer->code->len;
    print_block(printer, block);
    for (guint group = 0; group < masks->len; group++) {
        g_string_insert(printer->code, start, text(printer, "Watch behind%u = {0};\n", group));
        PRINT(printer, "watch_lanes(0, &w0, behind%u, %s);\n", group, (char *)masks->pdata[group]);
    }
    PRINT(printer, "}\n");
}

static void print_opening(Printer *printer)
{
    const VectorPlan *plan = printer->plan;
    PRINT(printer, "#define ONE(vector) (scalar_Vector){(vector)[0]}\ntypedef struct {\n");
    for (guint id = 0; id < plan->arrays->len; id++)
        PRINT(printer, "Vector a%u[%zu];\n", id, plan_array(plan, id)->vectors);
    PRINT(
        printer,
        "} Memory;\n"
        "static __attribute__((noinline)) bool run(Memory *restrict memory, const Frame *restrict frame) {\n"
        "const Vector zero = {0}, all = (Vector)~(Mask)zero;\n"
        "const Port ports[PORTS] = {frame->ports[0], frame->ports[1]};\n"
        "scalar_Watch scalar_alarm = {0};\n"
        "const uint32_t *rows = frame->rows;\n");
    for (guint watch = 0; watch < watch_count(printer); watch++)
        PRINT(printer, "Watch w%u = {0};\n", watch);
    for (guint id = 0; id < plan->arrays->len; id++) {
        const Array *array = plan_array(plan, id);
        if (is_local(array))
            PRINT(printer, "Vector a%u[%zu] = {0};\n", id, array->vectors);
        for (size_t i = 0; is_local(array) && array->lasting && i < array->vectors; i++)
            PRINT(printer, "a%u[%zu] = memory->a%u[%zu];\n", id, i, id, i);
    }
}

static void print_closing(Printer *printer)
{
    const VectorPlan *plan = printer->plan;
    for (guint id = 0; id < plan->arrays->len; id++) {
        const Array *array = plan_array(plan, id);
        for (size_t i = 0; is_local(array) && array->written && i < array->vectors; i++)
            PRINT(printer, "memory->a%u[%zu] = a%u[%zu];\n", id, i, id, i);
    }
    for (guint watch = 0; !printer->wraps && watch < watch_count(printer); watch++)
        PRINT(printer, "((Watch *)frame->%s)[%u] = w%u;\n", plan->ideal ? "magnitudes" : "saturations", watch,
              watch);
    PRINT(printer, "return %s;\n}\n",
          printer->wraps ? "!words_signs(w0) && !scalar_words_signs(scalar_alarm)" : "true");
    PRINT(printer, "bool " SPECIALISED_NAME "(const Frame *frame) { return run(frame->memory, frame); }\n");
}

Printed print_plan(const VectorPlan *plan, bool wraps)
{
    g_autoptr(GString) constants = g_string_new(NULL), code = g_string_new(NULL);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GStringChunk) texts = g_string_chunk_new(1 << 16);
    Printer printer = {plan, wraps, constants, code, names, .texts = texts};

    print_opening(&printer);
    print_stretch(&printer, plan->prologue);
    for (guint watch = 0; !wraps && !plan->ideal && watch < watch_count(&printer); watch++)
        PRINT(&printer, "w%u *= frame->cycles;\n", watch);
    PRINT(&printer, "for (size_t left = frame->cycles; left > 0; left--, rows += %zu) ",
          plan_rows_per_cycle(plan));
    print_stretch(&printer, plan->cycle);
    print_closing(&printer);

    char *whole =
        g_strdup_printf("#define LANES %d\n#define IDEAL %d\n%s%s%s%s", plan->layout.lanes, plan->ideal,
                        wraps ? "#define WRAP_AROUND\n" : "", kernel_source, constants->str, code->str);
    return (Printed){whole, printer.kernels};
}
