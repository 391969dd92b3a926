// Chance. It is seeded by the question, so the same view always gets the same answer.

#include "sampling.h"

enum { WHIM_BITS = 10, WHIMS = 1 << WHIM_BITS };

static uint64_t state;
static float whims[WHIMS];

// By the FNV-1a hash.
void seed_dice(const void *bytes, size_t size) {
    state = 0xcbf29ce484222325;
    for (size_t at = 0; at < size; at++)
        state = (state ^ ((const uint8_t *)bytes)[at]) * 0x100000001b3;
}

// SplitMix64.
uint32_t roll(void) {
    uint64_t mixed = state += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
    return (mixed ^ mixed >> 27) * 0x94d049bb133111eb >> 32;
}

// From 0, and less than 1.
float uniform(void) { return (roll() >> 8) * 0x1p-24f; }

void prepare_whims(void) {
    for (int at = 0; at < WHIMS; at++) whims[at] = -logarithm(-logarithm((at + 0.5) / WHIMS));
}

// Gumbel noise. The choice whose appeal is greatest with this added is a draw from their softmax.
float whim(uint32_t luck, int choice) {
    uint32_t mixed = (luck ^ choice * 0x9e3779b1u) * 0x85ebca6bu;
    return whims[(mixed ^ mixed >> 15) * 0xc2b2ae35u >> (32 - WHIM_BITS)];
}
