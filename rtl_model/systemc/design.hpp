/* A netlist elaborated: the design holds its modules, a module its nodes, and a node a unit for each
 * operator, so that an operator's name is, say, het.partition.distance.sum_3_operator_0. */
#pragma once

#include <stdexcept>

#include "rtl_model/systemc/sequencer.hpp"

namespace model
{

class Array;
using Arrays = std::vector<std::unique_ptr<Array>>; /* by node id */

/* What the environment reads and sets between cycles. */
struct Storage {
    std::vector<Value> state, pattern;
};

/* The units of one node. A tree's are listed level by level, so its root comes last. */
class Array final : public sc_module
{
public:
    Array(const sc_module_name &name, const Kind &of, Sequencer &sequencer, const Storage &storage)
        : sc_module(name), kind(of), node(of.node), per_element(units_per_element(node))
    {
        kind.countdown = sequencer.enrol(node, node->shape.count * per_element);
        for (uint64_t i = 0; i < node->shape.count * per_element; i++) {
            units.push_back(make_unit(i, storage));
            units.back()->enable(sequencer.enable(node));
        }
    }

    Unit &element(uint64_t i) const
    {
        return *units[(i + 1) * per_element - 1];
    }

    const Unit &inside(uint64_t tree, uint64_t number) const
    {
        return *units[tree * per_element + number];
    }

    /* What an element of the larger `shape` reads from this node. */
    Value broadcast(const Shape &shape, Place place) const
    {
        return element(place_element(place, shape_strides(&shape, &node->shape))).result.read().value;
    }

    void connect(const Arrays &arrays)
    {
        Place place = {};
        for (uint64_t i = 0; i < node->shape.count; i++, place_advance(&place, &node->shape)) {
            auto wire = [&](int slot, uint64_t position = 0) -> Line & {
                Signal from = node->operands[slot];
                uint64_t along = position ? position * shape_stride(&from->shape, node->axis) : 0;
                return arrays[from->id]->element(node_operand_element(node, slot, place) + along).result;
            };
            if (node_family(node) == FAMILY_TREE) {
                connect_tree(i, wire);
            } else if (selects()) {
                element(i).connect(wire(1));
                for (uint32_t position = 0; position < node->axis->size; position++)
                    element(i).connect(wire(0, position));
            } else {
                for (int slot = 0; slot < node->operand_count; slot++)
                    element(i).connect(wire(slot));
            }
        }
    }

private:
    Kind kind;
    Signal node;
    uint64_t per_element;
    std::vector<std::unique_ptr<Unit>> units;

    bool selects() const
    {
        return node->kind == NODE_SELECT || node->kind == NODE_MULTIPLEXER;
    }

    std::unique_ptr<Unit> make_unit(uint64_t i, const Storage &storage) const
    {
        std::string name = node_kinds[node->kind].name + ("_" + std::to_string(i / per_element));
        if (node_family(node) == FAMILY_TREE)
            return std::make_unique<Fork>((name + "_operator_" + std::to_string(i % per_element)).c_str(),
                                          kind);
        if (selects())
            return std::make_unique<Selector>(name.c_str(), kind);
        if (node->kind == NODE_REGISTER)
            return std::make_unique<Source>(name.c_str(), kind, storage.state[node->first + i]);
        if (node->kind == NODE_INPUT || node->kind == NODE_GOAL) {
            uint64_t first = node->kind == NODE_GOAL ? kind.circuit->net->input->shape.count : 0;
            return std::make_unique<Source>(name.c_str(), kind, storage.pattern[first + i]);
        }
        return std::make_unique<Element>(name.c_str(), kind, shape_place(&node->shape, i).at[0]);
    }

    /* Neighbours pair up, and an odd one passes up. */
    template <typename Lines> void connect_tree(uint64_t tree, Lines wire)
    {
        std::vector<Fork::Feed> level;
        for (uint32_t leaf = 0; leaf < tree_leaves(node); leaf++)
            level.push_back({leaf < node->axis->size ? &wire(0, leaf) : &wire(1), true, leaf});
        auto next = units.begin() + tree * per_element;
        if (level.size() == 1)
            static_cast<Fork &>(**next).feed(0, level[0]);
        for (size_t width = level.size(); width > 1; width = (width + 1) / 2) {
            for (size_t i = 0; i < width / 2; i++) {
                auto &fork = static_cast<Fork &>(**next++);
                fork.feed(0, level[2 * i]);
                fork.feed(1, level[2 * i + 1]);
                level[i] = {&fork.result, false, 0};
            }
            if (width % 2)
                level[width / 2] = level[width - 1];
        }
    }
};

/* A level of the hierarchy with nothing of its own. */
struct Scope final : sc_module {
    template <typename Fill> Scope(const sc_module_name &name, Fill fill) : sc_module(name)
    {
        fill();
    }
};

class Design final : public sc_module
{
public:
    SC_HAS_PROCESS(Design);

    Storage storage;
    std::vector<NodeTally> tally; /* by node id */

    /* The sequencer's name has a capital, which no module of a netlist can have. */
    Design(const sc_module_name &name, const Circuit *of, const Annotation &annotation)
        : sc_module(name), storage{std::vector<Value>(of->net->state_size),
                                   std::vector<Value>(pattern_size(of->net))},
          tally(of->net->node_count), circuit(of), net(of->net),
          sequencer("Sequencer", net, annotation.steps_wait), arrays(net->node_count)
    {
        for (int id = 0; id < net->module_count; id++) {
            auto fill = [&] { add_arrays(net->modules[id], annotation); };
            scopes.push_back(std::make_unique<Scope>(net->modules[id]->name, fill));
        }
        for (const auto &array : arrays)
            array->connect(arrays);
        SC_METHOD(Capture);
        dont_initialize();
        sensitive << sequencer.latch;
    }

    /* Lets the kernel run until nothing more happens, and returns how long that took. */
    uint64_t run_cycle(Phase phase)
    {
        sequencer.begin(phase);
        sc_start();
        if (!sequencer.finished())
            throw std::runtime_error("some operator never got its operands");
        return sequencer.elapsed();
    }

    Reading read(const Tap &tap) const
    {
        const Array &array = *arrays[tap.node];
        const Unit &unit = tap.inner < 0 ? array.element(tap.element) : array.inside(tap.element, tap.inner);
        return {sequencer.elapsed(unit.delivered), unit.result.read().value};
    }

private:
    const Circuit *circuit;
    const Net *net;
    Sequencer sequencer;
    std::vector<std::unique_ptr<Scope>> scopes;
    Arrays arrays;

    void add_arrays(const Module *module, const Annotation &annotation)
    {
        FOR_EACH_NODE (node, net) {
            if (node->module != module)
                continue;
            bool takes_time = node_levels(node) > 0 && node->kind != NODE_MULTIPLEXER;
            Kind kind = {circuit, node, atu(takes_time ? annotation.delays[node_operator(node)] : 0),
                         nullptr};
            arrays[node->id] = std::make_unique<Array>(node->name, kind, sequencer, storage);
        }
    }

    /* Calls `visit` with each element of `node` at which the guards hold. */
    template <typename Visit> void where(const Guards &guards, Signal node, Visit visit) const
    {
        Place place = {};
        for (uint64_t i = 0; i < node->shape.count; i++, place_advance(&place, &node->shape)) {
            auto holds = [&](Signal flag) { return arrays[flag->id]->broadcast(node->shape, place) != 0; };
            if (std::all_of(guards.flags, guards.flags + guards.count, holds))
                visit(i, place);
        }
    }

    void count(Signal node, Value value, bool saturated)
    {
        if (circuit_is_fixed(circuit))
            tally[node->id].saturations += saturated;
        else
            tally_see(&tally[node->id], value);
    }

    void count_operators(Signal node, const Guards &active)
    {
        where(active, node, [&](uint64_t i, Place) {
            const auto &unit = static_cast<const Element &>(arrays[node->id]->element(i));
            count(node, unit.result.read().value, unit.saturated);
            for (int slot = 0; slot < node->operand_count; slot++)
                count(node, unit.operand(slot).value, false);
        });
    }

    void write_bank(const Write &write)
    {
        Signal bank = write.bank;
        where(write.guards, bank, [&](uint64_t i, Place place) {
            bool saturated = false;
            Value value = arrays[write.value->id]->broadcast(bank->shape, place);
            storage.state[bank->first + i] = scalar_written(circuit, &write, value, &saturated);
            if (node_has_own_point(bank))
                count(bank, value, saturated);
        });
    }

    /* The clock's edge. Like the sequencer, this process is named apart from the netlist's modules. */
    void Capture()
    {
        Phase phase = sequencer.current_phase();
        FOR_EACH_NODE (node, net) {
            const Role &role = phase->roles[node->id];
            if (role.needed && node_has_own_point(node) && node_family(node) != FAMILY_SOURCE)
                count_operators(node, role.active);
        }
        for (int i = 0; i < phase->write_count; i++)
            write_bank(phase->writes[i]);
    }
};

} // namespace model
