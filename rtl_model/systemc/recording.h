/* A waveform of the SystemC model: each operator's value, at the time when the kernel delivered it. */
#pragma once

#include "rtl_model/systemc/systemc.h"
#include "rtl_model/waveform/waveform.h"

/* Trains the SystemC engine for one cycle, which the waveform has begun, and gives the waveform the selected
 * wires but for the registers. Fails unless the cycle lasts as long as the waveform expects. */
bool systemc_record(Engine *engine, Waveform *waveform, const WaveformSetup *setup, Phase phase, uint32_t row,
                    Tally *tally, GError **error);
