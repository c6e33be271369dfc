/* The program and the weights of kernels/fft/line.cl. */
#include "opencl/fft/spectrum.h"
#include "opencl/fft/tables.h"

#include <stdlib.h>

static int64_t twiddle_count(const pm_line *line)
{
    if (line->in_registers)
        return pm_line_stage(line, line->stage_count).twiddles;
    int64_t count = line->size - 1;
    for (int i = 0; i < line->stage_count; i++)
        count += line->radices[i] % 2 == 1 ? line->radices[i] : 0;
    return count;
}

static int64_t pair_count(const pm_line *line)
{
    return line->form == PM_EVEN_R2C || line->form == PM_EVEN_C2R ? line->length / 2 + 1 : 0;
}

static int64_t chirp_count(const pm_line *line) { return line->core == PM_BLUESTEIN ? line->length : 0; }

pm_weight_places pm_weight_places_of(const pm_line *line)
{
    const int64_t alignment = line->in_registers ? PM_WEIGHTS_ALIGNMENT : 1;
    pm_weight_places places = {.pairs = twiddle_count(line)};
    places.chirp = places.pairs + pm_round_up(pair_count(line), alignment);
    places.spectrum = places.chirp + pm_round_up(chirp_count(line), alignment);
    places.end = places.spectrum + (line->core == PM_PLAIN ? 1 : line->size);
    return places;
}

static pm_table_key key_of(pm_table_kind kind, const pm_line *line)
{
    return (pm_table_key){kind, line->length, 2 * (int64_t)line->form + line->backward};
}

static int64_t power_mod(int64_t base, int64_t exponent, int64_t modulus)
{
    int64_t result = 1;
    for (; exponent > 0; exponent /= 2, base = base * base % modulus)
        if (exponent % 2 == 1)
            result = result * base % modulus;
    return result;
}

static int64_t primitive_root(int64_t prime)
{
    for (int64_t candidate = 2;; candidate++) {
        int64_t rest = prime - 1;
        while (rest > 1 && power_mod(candidate, (prime - 1) / pm_largest_prime_factor(rest), prime) != 1)
            rest /= pm_largest_prime_factor(rest);
        if (rest == 1)
            return candidate;
    }
}

/* The position of input i in digit-reversed order. Its lowest digit is in the last stage's radix. */
static int64_t digit_reversed(const pm_line *line, int64_t i)
{
    int64_t place = 0;
    for (int s = line->stage_count - 1; s >= 0; s--) {
        place = place * line->radices[s] + i % line->radices[s];
        i /= line->radices[s];
    }
    return place;
}

/* A convolution's second transform is also forward, which reverses its output. A backward transform is likewise a
 * forward one with reversed output, except that Bluestein's chirp carries the direction. */
static void fill_slots(const pm_line_rules *rules, const pm_line *line, pm_line_program *program)
{
    const int64_t n = line->length, size = line->size, spare = pm_line_spare_slot(rules, line);
    cl_int *const entry = (cl_int *)(program + 1), *const exit = entry + n + 1, *const reversed = exit + n + 1;
    for (int64_t i = 0; i < size; i++)
        reversed[i] = (cl_int)pm_line_slot(rules, digit_reversed(line, i));
    entry[n] = exit[n] = (cl_int)spare;
    if (line->core == PM_RADER) {
        const int64_t generator = primitive_root(n);
        entry[0] = exit[0] = (cl_int)spare + 1;
        for (int64_t q = 0, power = 1; q < size; q++, power = power * generator % n) {
            entry[power] = reversed[q];
            exit[line->backward ? n - power : power] = program->second_half + (cl_int)pm_line_slot(rules, q);
        }
        return;
    }
    const bool convolved = line->core == PM_BLUESTEIN;
    for (int64_t i = 0; i < n; i++) {
        entry[i] = reversed[i];
        exit[i] = (convolved ? program->second_half : 0) +
                  (cl_int)pm_line_slot(rules, convolved || line->backward ? (size - i) % size : i);
    }
}

static void fill_program(const pm_line_rules *rules, const pm_line *line, pm_line_program *program)
{
    const pm_weight_places places = pm_weight_places_of(line);
    *program = (pm_line_program){.shape = {.form = (cl_int)line->form,
                                           .core = (cl_int)line->core,
                                           .length = (cl_int)line->length,
                                           .size = (cl_int)line->size,
                                           .in_points = (cl_int)line->in_points,
                                           .out_points = (cl_int)line->out_points},
                                 .stage_count = line->stage_count,
                                 .second_half = (cl_int)pm_line_spare_slot(rules, line) + 2,
                                 .pair_weights = (cl_int)places.pairs,
                                 .chirp = (cl_int)places.chirp,
                                 .spectrum = (cl_int)places.spectrum};
    int64_t piece = 1;
    for (int i = 0; i < line->stage_count; i++) {
        piece *= program->radices[i] = line->radices[i];
        program->cached_stages += i == 0 || piece <= rules->cached_points;
    }
    fill_slots(rules, line, program);
}

const pm_memory *pm_program_table(pm_planner *planner, const pm_line_rules *rules, const pm_line *line)
{
    const size_t bytes = sizeof(pm_line_program) + (size_t)(2 * (line->length + 1) + line->size) * sizeof(cl_int);
    pm_table_key key = key_of(PM_TABLE_PROGRAM, line);
    key.variety = key.variety * 32 + rules->pad_shift;
    const pm_table_draft d = pm_table_begin(planner, key, (int64_t)bytes);
    if (d.data)
        fill_program(rules, line, d.data);
    return pm_table_finish(&d, true);
}

static void fill_twiddles(const pm_line *line, bool teams, portmath_type precision, void *weights)
{
    int64_t place = 0, span = 1;
    for (int i = 0; i < line->stage_count; i++) {
        const int64_t radix = line->radices[i];
        for (int64_t k = 0; k < span; k++)
            for (int64_t q = 1; q < radix; q++)
                pm_table_set(weights, precision, place + (teams ? (q - 1) * span + k : k * (radix - 1) + q - 1),
                             pm_root(k * q, span * radix));
        place += span * (radix - 1);
        for (int64_t q = 0; q < radix && radix % 2 == 1; q++)
            pm_table_set(weights, precision, place++, pm_root(-q, radix));
        span *= radix;
    }
}

/* In a folded line, point k of a stage's span is not frequency k. */
static void fill_register_twiddles(const pm_line *line, portmath_type precision, void *weights)
{
    const int64_t first_radix = line->radices[0], kept = pm_line_stage(line, 1).span;
    for (int i = 1; i < line->stage_count; i++) {
        const pm_register_stage stage = pm_line_stage(line, i);
        const int64_t order = stage.span / kept * first_radix * stage.radix;
        for (int64_t q = 1; q < stage.radix; q++)
            for (int64_t k = 0; k < stage.span; k++)
                pm_table_set(weights, precision, stage.twiddles + (q - 1) * stage.span + k,
                             pm_root((k / kept * first_radix + k % kept) * q, order));
    }
}

typedef struct {
    int64_t prime, generator;
} rader;

static pm_exact rader_term(int64_t j, const void *data)
{
    const rader *const r = data;
    return pm_root(power_mod(r->generator, r->prime - 1 - j, r->prime), r->prime);
}

static bool fill_spectrum(const pm_line *line, portmath_type precision, void *weights, int64_t place)
{
    const int64_t outputs = line->in_registers && line->form == PM_ODD_R2C ? line->out_points : line->length;
    const pm_spectrum_target target = {weights, precision, place, line->size, 1};
    return line->core == PM_RADER
               ? pm_spectrum(rader_term, &(rader){line->length, primitive_root(line->length)}, &target)
               : pm_chirp_spectrum(line->length, outputs, line->backward, &target);
}

static bool fill_weights(const pm_line *line, bool teams, portmath_type precision, void *weights)
{
    const pm_weight_places places = pm_weight_places_of(line);
    if (line->in_registers)
        fill_register_twiddles(line, precision, weights);
    else
        fill_twiddles(line, teams, precision, weights);
    for (int64_t k = 0; k < pair_count(line); k++)
        pm_table_set(weights, precision, places.pairs + k, pm_root(k, 2 * line->length));
    for (int64_t j = 0; j < chirp_count(line); j++)
        pm_table_set(weights, precision, places.chirp + j, pm_chirp(j, line->length, line->backward));
    return line->core == PM_PLAIN || fill_spectrum(line, precision, weights, places.spectrum);
}

const pm_memory *pm_weights_table(pm_planner *planner, const pm_line *line)
{
    const int64_t bytes = pm_weight_places_of(line).end * pm_type_size(pm_planner_type(planner));
    const pm_table_draft d = pm_table_begin(planner, key_of(PM_TABLE_WEIGHTS, line), bytes);
    return pm_table_finish(&d, d.data && fill_weights(line, planner->rules.teams, d.precision, d.data));
}
