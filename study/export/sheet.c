/* The interface sheet: all that someone needs in order to use the RTL without tacsim. */
#include <inttypes.h>
#include <stdlib.h>

#include "study/export/parts.h"
#include "study/print/grid.h"
#include "support/parse.h"

typedef struct {
    const Export *job;
    const Rtl *rtl;
    const Net *net;
    FILE *stream;
} Sheet;

static void write_grid(const Sheet *sheet, Grid *grid)
{
    grid_write(grid, STYLE_MARKDOWN, sheet->stream);
    grid_free(grid);
}

static void grid_axes(Grid *grid, Signal node)
{
    g_autoptr(GString) axes = g_string_new(node->shape.rank ? "" : "1");
    for (int i = 0; i < node->shape.rank; i++)
        g_string_append_printf(axes, "%s%s = %u", i ? ", " : "", node->shape.axes[i]->name,
                               node->shape.axes[i]->size);
    grid_text(grid, "%s", axes->str);
}

static void write_introduction(const Sheet *sheet)
{
    const Export *job = sheet->job;
    g_autofree char *title = model_title(job->model);
    fprintf(sheet->stream, "# %s" RTL_TOP_ENDING "\n\n", sheet->net->name);
    write_paragraph(
        STYLE_MARKDOWN, sheet->stream,
        "%s, with binary points for %s, written by tacsim " TACSIM_VERSION ". %s", title, job->dataset->name,
        sheet->rtl->clocking == CLOCK_EACH_ATU
            ? "It has a clock for each atu: every operator is followed by a register for each atu "
              "of its delay."
            : "It has a clock for each cycle: only the state is registered.");
    fputs("`" RTL_LIST
          "` lists the sources, which are Verilog-2005. `make` runs the bench under Verilator and "
          "fails on any difference from the simulator. `make icarus`, `make lint` and `make synth` use other "
          "tools.\n\n",
          sheet->stream);
}

static void write_ports(const Sheet *sheet)
{
    g_autoptr(GArray) ports = rtl_ports(sheet->rtl);
    Grid *grid = grid_new("Port|Direction|>Bits|Elements|Format|Meaning");
    for (guint i = 0; i < ports->len; i++) {
        const Port *port = &g_array_index(ports, Port, i);
        grid_text(grid, "%s", port->name);
        grid_text(grid, port->output ? "out" : "in");
        grid_count(grid, port->bits);
        if (port->node)
            grid_axes(grid, port->node);
        else
            grid_text(grid, "1");
        grid_text(grid, "%s", port->node ? rtl_format(sheet->rtl->circuit, port->node).text : "");
        grid_text(grid, "%s", port->meaning);
    }
    fputs("## Ports\n\n", sheet->stream);
    write_grid(sheet, grid);
    fputs(
        "Element 0 of a port is in its lowest bits. A number in Qi.f is a 32-bit two's complement word that "
        "stands for word / 2^f; it has a sign, i integer bits and f fraction bits. An index counts from "
        "0.\n\n",
        sheet->stream);
}

static void write_phases(const Sheet *sheet)
{
    const Net *net = sheet->net;
    fputs("## A cycle\n\n"
          "1. After power-up, hold `reset` for a clock, and load every word of the state.\n"
          "2. Set `phase`, `learn` and the pattern, raise `valid`, and hold them all until a rising edge at "
          "which `ready` is high.\n"
          "3. Take `answer` at that edge. It comes from the state as it was before the cycle.\n"
          "4. The same edge writes the state, if `learn` is high. The next cycle may start in the next "
          "clock.\n\n",
          sheet->stream);
    Grid *grid = grid_new(">phase|Name|>Clocks|Writes the state|Gives an answer");
    for (int id = 0; id <= net->phase_count; id++) {
        Phase phase = net_phase_at(net, id);
        grid_count(grid, id);
        grid_text(grid, "%s", phase->name);
        grid_count(grid, rtl_clocks(sheet->rtl, phase));
        grid_text(grid, phase->write_count ? "yes" : "no");
        grid_text(grid, rtl_answers(net, phase) ? "yes" : "no");
    }
    write_grid(sheet, grid);
}

static void write_program(const Sheet *sheet)
{
    static const char *const orders[] = {[ORDER_RANDOM] = "drawn at random",
                                         [ORDER_SHUFFLED] = "each once in a pass, shuffled",
                                         [ORDER_IN_TURN] = "in turn",
                                         [ORDER_NO_PATTERN] = "none is read"};
    const Program *program = &sheet->net->program;
    Plan plan = {sheet->net, sheet->job->dataset, sheet->job->run->cycles};
    fputs("## Training\n\nThe binary points hold a training of these stages; a longer one may saturate.",
          sheet->stream);
    if (program->done)
        fprintf(sheet->stream, " Repeat them until `done` is high after the last, %u times at most.",
                program->most_rounds);
    fputs("\n\n", sheet->stream);
    Grid *grid = grid_new("Phase|>Cycles|Training rows");
    for (int i = 0; i < program->stage_count; i++) {
        Order order = program->stages[i].order;
        grid_text(grid, "%s", program->stages[i].phase->name);
        grid_count(grid, plan_stage_length(&plan, i));
        grid_text(grid, "%s",
                  orders[plan.dataset->streamed && order != ORDER_NO_PATTERN ? ORDER_IN_TURN : order]);
    }
    write_grid(sheet, grid);
}

static void grid_exactly(Grid *grid, double number)
{
    g_autofree char *text = real_text(number);
    grid_text(grid, "%s", text);
}

static void write_columns(const Sheet *sheet, const char *headings, bool inputs, bool scaled)
{
    const Scaling *scaling = &sheet->job->dataset->scaling;
    const Column *columns = inputs ? scaling->input_columns : scaling->output_columns;
    Grid *grid = grid_new(headings);
    for (uint32_t i = 0; i < (inputs ? scaling->inputs : scaling->outputs); i++) {
        grid_text(grid, "%u", i);
        if (scaling->lags && scaled)
            grid_text(grid, "%s(t%c%u)", columns[i].name, inputs ? '-' : '+',
                      inputs ? scaling->lags[i] : scaling->horizon);
        else
            grid_text(grid, "%s", columns[i].name);
        if (scaled) {
            grid_exactly(grid, columns[i].offset);
            grid_exactly(grid, columns[i].gain);
        }
    }
    write_grid(sheet, grid);
}

static void write_data(const Sheet *sheet)
{
    const Dataset *dataset = sheet->job->dataset;
    const Scaling *scaling = &dataset->scaling;
    fputs("## Data\n\n", sheet->stream);
    write_paragraph(STYLE_MARKDOWN, sheet->stream, "%s", dataset->description);
    fputs("A port carries (your value - offset) * gain, rounded to the nearest word of its format and "
          "saturated. "
          "The way back is word / 2^f / gain + offset.\n\n",
          sheet->stream);
    write_columns(sheet, ">Element of x|Column|>Offset|>Gain", true, true);
    Signal answer = sheet->net->recall.output;
    if (!sheet->net->goal) {
        if (answer->shape.rank == 1 && answer->shape.axes[0] == sheet->net->input->shape.axes[0])
            fputs("The answer has the same columns.\n\n", sheet->stream);
    } else if (scaling->classify && sheet->net->goal->type == TYPE_INDEX)
        write_columns(sheet, ">Value of goal and answer|Label", false, false);
    else
        write_columns(sheet, ">Element of goal and answer|Column|>Offset|>Gain", false, true);
}

static void write_state(const Sheet *sheet)
{
    fprintf(
        sheet->stream,
        "## State\n\n"
        "The state is %s words, and the last axis of a bank runs fastest. Each of these files has them all, "
        "in order, for `$readmemh`:\n\n"
        "- `bench/state.hex`: where the bench starts training.\n%s\n",
        figure_of_count(sheet->net->state_size).text,
        sheet->job->trained ? "- `trained.hex`: the trained circuit, ready for recall.\n" : "");
    Grid *grid = grid_new(">First address|>Words|Bank|Elements|Format");
    FOR_EACH_NODE (bank, sheet->net) {
        if (bank->kind != NODE_REGISTER)
            continue;
        grid_text(grid, "%" PRIu64, bank->first);
        grid_count(grid, bank->shape.count);
        grid_text(grid, "%s", node_path(bank).text);
        grid_axes(grid, bank);
        grid_text(grid, "%s", rtl_format(sheet->rtl->circuit, bank).text);
    }
    write_grid(sheet, grid);
}

static void write_bench(const Sheet *sheet, const Replay *replay)
{
    fprintf(
        sheet->stream,
        "## Bench\n\n"
        "It runs %s training cycles, and compares every word of the state after %s of them. Then come %s "
        "cycles with `learn` low and %s of recall, on test rows, which check the answers and that the state "
        "is as training left it.\n\n"
        "| File in `bench/` | Holds, in hexadecimal |\n|---|---|\n"
        "| `patterns.hex` | A pattern on each line: the words of the goal, then those of x, element 0 last "
        "|\n"
        "| `cycles.hex` | A cycle on each line: a digit of flags (1 learn, 2 check the answer, 4 check the "
        "state), two of the phase, and seven of the pattern's number |\n"
        "| `expected.hex` | For each check in turn: the answer's elements, or the number of words that have "
        "changed and the address and value of each |\n",
        figure_of_count(replay->training_cycles).text, figure_of_count(replay->checked_cycles).text,
        figure_of_count(replay->idle_cycles).text, figure_of_count(replay->recall_cycles).text);
}

void sheet_write(const Export *job, const Rtl *rtl, const Replay *replay, FileSet *files)
{
    char *text;
    size_t length;
    Sheet sheet = {job, rtl, job->model->net, open_memstream(&text, &length)};
    write_introduction(&sheet);
    write_ports(&sheet);
    write_phases(&sheet);
    write_program(&sheet);
    write_data(&sheet);
    write_state(&sheet);
    write_bench(&sheet, replay);
    fclose(sheet.stream);
    g_string_append(file_set_add(files, "README.md"), text);
    free(text);
}
