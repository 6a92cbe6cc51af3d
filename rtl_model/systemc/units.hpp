/* The model's smallest parts: a wire, and a module for one operator or one piece of wiring.
 * None of them knows when it will work. Each waits for its enable and its operands, and takes its delay. */
#pragma once

#include <glib.h>
#include <memory>
#include <systemc>
#include <vector>

extern "C" {
#include "rtl_model/engine/scalar.h"
#include "rtl_model/systemc/link.h"
}

namespace model
{

using namespace sc_core;

/* Cycles are numbered from 1. */
using Cycle = uint64_t;

inline sc_time atu(uint64_t count)
{
    return sc_time::from_value(count);
}

/* What a wire carries. It is valid during the cycle that it names, so nothing needs clearing. */
struct Token {
    Cycle cycle = 0;
    Value value = 0;
    Branch branch = {}; /* inside a tree */

    bool operator==(const Token &other) const
    {
        return cycle == other.cycle;
    }
};

/* SystemC asks these two of every signal's type. */
inline std::ostream &operator<<(std::ostream &stream, const Token &token)
{
    return stream << token.value;
}

inline void sc_trace(sc_trace_file *file, const Token &token, const std::string &name)
{
    sc_core::sc_trace(file, token.value, name);
}

using Line = sc_signal<Token>;

/* Counts the units of a step that have yet to deliver, and tells the sequencer of the last. */
struct Countdown {
    uint64_t left = 0;
    sc_event *reached_zero = nullptr;

    void arrive()
    {
        if (--left == 0)
            reached_zero->notify(SC_ZERO_TIME);
    }
};

/* What the units of one node have in common. */
struct Kind {
    const Circuit *circuit;
    Signal node;
    sc_time delay;
    Countdown *countdown;
};

class Unit : public sc_module
{
public:
    SC_HAS_PROCESS(Unit);

    sc_in<Cycle> enable{"enable"};
    Line result{"result"};
    sc_time delivered; /* when it last wrote its result */

    Unit(const sc_module_name &name, const Kind &of, size_t inputs) : sc_module(name), kind(of)
    {
        SC_METHOD(work);
        dont_initialize();
        sensitive << enable;
        for (size_t i = 0; i < inputs; i++)
            operands.push_back(std::make_unique<sc_in<Token>>(("in_" + std::to_string(i)).c_str()));
    }

    /* Binds the next operand. */
    void connect(Line &wire)
    {
        operands[connected++]->bind(wire);
    }

    const Token &operand(size_t i) const
    {
        return operands[i]->read();
    }

protected:
    const Kind &kind;

    virtual Token compute() = 0;

private:
    std::vector<std::unique_ptr<sc_in<Token>>> operands;
    size_t connected = 0, valid = 0; /* operands */
    Token pending;

    /* The enable wakes it. It then sleeps on each operand that it lacks, and last for its delay. */
    void work()
    {
        Cycle cycle = enable.read();
        if (pending.cycle != cycle) {
            for (; valid < operands.size(); valid++)
                if (operand(valid).cycle != cycle)
                    return next_trigger(operands[valid]->value_changed_event());
            valid = 0;
            pending = compute();
            pending.cycle = cycle;
            if (kind.delay != SC_ZERO_TIME)
                return next_trigger(kind.delay);
        }
        result.write(pending);
        delivered = sc_time_stamp();
        kind.countdown->arrive();
    }
};

/* One element of an operator array, of wiring or of a constant. */
class Element final : public Unit
{
public:
    bool saturated = false;

    Element(const sc_module_name &name, const Kind &of, uint32_t first_axis_position)
        : Unit(name, of, of.node->operand_count), position(first_axis_position)
    {
    }

private:
    uint32_t position;

    Token compute() override
    {
        Value values[MAX_OPERANDS] = {};
        for (int slot = 0; slot < kind.node->operand_count; slot++)
            values[slot] = operand(slot).value;
        saturated = false;
        return {0, scalar_apply(kind.circuit, kind.node, values, position, &saturated)};
    }
};

/* A multiplexer or selection: its first operand is the index, and the candidates follow. */
class Selector final : public Unit
{
public:
    Selector(const sc_module_name &name, const Kind &of) : Unit(name, of, 1 + of.node->axis->size)
    {
    }

private:
    Token compute() override
    {
        Value index = operand(0).value;
        Value values[MAX_OPERANDS] = {operand(1 + static_cast<size_t>(index)).value, index};
        bool saturated = false;
        return {0, scalar_apply(kind.circuit, kind.node, values, 0, &saturated)};
    }
};

/* An adder or comparator of a tree. With one operand it is the wire that a tree of one leaf amounts to. */
class Fork final : public Unit
{
public:
    /* Where an operand comes from: a leaf, or another operator of the tree. */
    struct Feed {
        Line *wire;
        bool is_leaf;
        uint32_t leaf;
    };

    Fork(const sc_module_name &name, const Kind &of) : Unit(name, of, tree_leaves(of.node) > 1 ? 2 : 1)
    {
    }

    void feed(int side, const Feed &from)
    {
        connect(*from.wire);
        feeds[side] = from;
    }

private:
    Feed feeds[2] = {};

    Branch branch(int side) const
    {
        const Token &token = operand(side);
        return feeds[side].is_leaf ? scalar_leaf(kind.circuit, kind.node, feeds[side].leaf, token.value)
                                   : token.branch;
    }

    Token compute() override
    {
        Branch best = feeds[1].wire ? scalar_pair(kind.circuit, kind.node, branch(0), branch(1)) : branch(0);
        return {0, scalar_root(kind.node, best), best};
    }
};

/* An input pin or a register. It shows a stored value, which only the end of a cycle changes. */
class Source final : public Unit
{
public:
    Source(const sc_module_name &name, const Kind &of, const Value &stored) : Unit(name, of, 0), value(stored)
    {
    }

private:
    const Value &value;

    Token compute() override
    {
        return {0, value};
    }
};

} // namespace model
