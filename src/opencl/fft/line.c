/* Chooses a line's algorithm (plain, Rader's or Bluestein's) and its radices. */
#include "opencl/fft/line.h"

#include "base/text.h"
#include "opencl/engine/job.h"

#include <inttypes.h>
#include <math.h>

/* Vector operations for each point in a stage of that radix, with its twiddles; 0 where there is no butterfly. */
static const double arithmetic[] = {
    [2] = 4,     [3] = 7.3, [4] = 7,     [5] = 10.4, [6] = 10,    [7] = 13,    [8] = 10.5, [9] = 14.7,
    [10] = 12.8, [11] = 17, [12] = 12.3, [13] = 19,  [14] = 15.4, [15] = 15.7, [16] = 13.8};

/* The cost of loading and storing a point, in the same units. */
static const double stage_cost = 6;

enum { SHORT_TEAM = 8 };

static bool has_butterfly(const pm_line_rules *rules, int64_t radix)
{
    if (rules->few_butterflies)
        return radix == 2 || radix == 4;
    if (radix == 14 || radix == 15)
        return rules->in_registers && radix <= rules->max_radix;
    const bool prime = radix == pm_largest_prime_factor(radix);
    if (radix > PM_LARGEST_USUAL_RADIX)
        return prime && rules->in_registers && radix <= rules->register_prime;
    return arithmetic[radix] > 0 && (prime || radix <= rules->max_radix);
}

int64_t pm_largest_prime_factor(int64_t n)
{
    for (int64_t factor = 2; factor * factor <= n;)
        if (n % factor == 0)
            n /= factor;
        else
            factor++;
    return n;
}

typedef struct {
    double cost; /* for each point */
    int count;
    int radices[PM_MOST_STAGES];
} factoring;

/* The cheapest radices, largest first and none above `most`. */
static factoring factor(const pm_line_rules *rules, int64_t n, int64_t most)
{
    factoring best = {.cost = n == 1 ? 0 : INFINITY};
    const int64_t prime = pm_largest_prime_factor(n);
    for (int64_t radix = pm_min(pm_min(most, n), pm_max(prime, PM_LARGEST_USUAL_RADIX)); radix >= pm_max(prime, 2);
         radix--) {
        const bool own = n % radix == 0 && has_butterfly(rules, radix);
        if (!own && radix != prime)
            continue;
        const factoring rest = factor(rules, n / radix, radix);
        const double cost =
            rest.cost + stage_cost + (own && radix <= PM_LARGEST_USUAL_RADIX ? arithmetic[radix] : (double)radix + 8);
        if (cost < best.cost && rest.count < PM_MOST_STAGES) {
            best = (factoring){cost, rest.count + 1, {(int)radix}};
            for (int i = 0; i < rest.count; i++)
                best.radices[i + 1] = rest.radices[i];
        }
    }
    return best;
}

int64_t pm_convolution_size(const pm_line_rules *rules, int64_t least)
{
    /* Odd factors cost more for each point, and add more error, so only a few are worth their smaller size. */
    static const int64_t odd_parts[] = {3, 5, 7, 9, 15, 25};
    int64_t best = pm_ceil_pow2(least);
    for (int i = 0; i < PM_COUNT(odd_parts) && !rules->few_butterflies; i++) {
        const int64_t size = odd_parts[i] * pm_ceil_pow2(pm_ceil_div(least, odd_parts[i]));
        if (size * 21 < best * 20)
            best = size;
    }
    return best;
}

static pm_line_form form_of(portmath_fft_kind kind, int64_t n)
{
    if (kind == PORTMATH_FFT_R2C)
        return n % 2 == 0 ? PM_EVEN_R2C : PM_ODD_R2C;
    if (kind == PORTMATH_FFT_C2R)
        return n % 2 == 0 ? PM_EVEN_C2R : PM_ODD_C2R;
    return PM_COMPLEX_LINE;
}

static void choose_core(const pm_line_rules *rules, pm_line *line)
{
    const int64_t prime = pm_largest_prime_factor(line->length);
    line->size = line->length;
    if (prime <= rules->largest_prime)
        return;
    if (rules->rader && prime == line->length &&
        pm_largest_prime_factor(prime - 1) <= pm_min(rules->largest_prime, 31)) {
        line->core = PM_RADER;
        line->size = prime - 1;
    } else {
        /* In registers, an odd real line's convolution reads or writes only half the spectrum. */
        const bool halved = rules->in_registers && line->form >= PM_ODD_R2C;
        line->core = PM_BLUESTEIN;
        line->size = pm_convolution_size(rules, line->length + (halved ? line->length / 2 : line->length - 1));
    }
}

static bool suits_registers(const pm_line_rules *rules, const pm_line *line)
{
    return rules->in_registers && line->core != PM_RADER && line->stage_count > 0 &&
           line->stage_count <= PM_MOST_REGISTER_STAGES && has_butterfly(rules, line->radices[0]) &&
           line->radices[1] <= PM_LARGEST_USUAL_RADIX;
}

/* A team has at most one work-item for each butterfly of the largest radix, and a small team reads little at a time. So
 * a short line takes the smallest radices that add no stage. */
static void choose_radices(const pm_line_rules *rules, pm_line *line)
{
    factoring stages = factor(rules, line->size, line->size);
    while (rules->in_registers && stages.count > 1 && line->size / stages.radices[0] < SHORT_TEAM) {
        const factoring smaller = factor(rules, line->size, stages.radices[0] - 1);
        if (smaller.count != stages.count)
            break;
        stages = smaller;
    }
    line->stage_count = stages.count;
    for (int i = 0; i < stages.count; i++)
        line->radices[i] = stages.radices[i];
}

static bool design(const pm_line_rules *rules, portmath_fft_kind kind, int64_t n, int64_t slots, pm_line *line)
{
    const pm_line_form form = form_of(kind, n);
    const int64_t length = form == PM_EVEN_R2C || form == PM_EVEN_C2R ? n / 2 : n;
    if (length > slots)
        return false;
    *line = (pm_line){.form = form,
                      .backward = kind == PORTMATH_FFT_BACKWARD || form == PM_EVEN_C2R,
                      .length = length,
                      .in_points = kind == PORTMATH_FFT_C2R ? n / 2 + 1 : length,
                      .out_points = kind == PORTMATH_FFT_R2C ? n / 2 + 1 : length};
    choose_core(rules, line);
    line->slots = pm_line_spare_slot(rules, line) * (line->core == PM_PLAIN ? 1 : 2) + 2;
    line->need = rules->in_registers ? line->size : line->slots;
    if (line->need > slots)
        return false;
    choose_radices(rules, line);
    return true;
}

bool pm_line_design(const pm_line_rules *rules, portmath_fft_kind kind, int64_t n, int64_t slots, pm_line *line)
{
    if (!design(rules, kind, n, slots, line))
        return false;
    line->in_registers = suits_registers(rules, line);
    if (line->in_registers && line->radices[0] > PM_LARGEST_USUAL_RADIX)
        line->need *= 2; /* its butterfly holds the inputs and the outputs at once */
    if (line->in_registers || !rules->in_registers)
        return line->need <= slots;
    pm_line_rules in_scratch = *rules;
    in_scratch.in_registers = false;
    const bool fits = design(&in_scratch, kind, n, slots / 2, line);
    line->need *= 2;
    return fits;
}

bool pm_line_is_folded(const pm_line *line)
{
    return line->form >= PM_ODD_R2C && line->core == PM_PLAIN && line->stage_count > 1;
}

pm_register_stage pm_line_stage(const pm_line *line, int number)
{
    pm_register_stage stage = {.span = 1};
    int64_t points = line->size;
    for (int i = 0; i < pm_min(number, line->stage_count); i++) {
        const int64_t radix = line->radices[i], kept = i == 0 && pm_line_is_folded(line) ? radix / 2 + 1 : radix;
        stage.twiddles += i == 0 ? 0 : pm_round_up(stage.span * (radix - 1), PM_WEIGHTS_ALIGNMENT);
        stage.span *= kept;
        points = points / radix * kept;
    }
    stage.radix = number < line->stage_count ? line->radices[number] : 1;
    stage.butterflies = points / stage.radix;
    return stage;
}

bool pm_line_takes_four_rounds(const pm_line *line)
{
    bool even = line->in_registers && line->form == PM_COMPLEX_LINE && line->core == PM_PLAIN &&
                line->stage_count > 1 && line->radices[0] <= PM_LARGEST_USUAL_RADIX;
    for (int i = 1; i < line->stage_count; i++)
        even &= line->radices[i] % 2 == 0;
    return even;
}

void pm_butterflies_add(pm_butterflies *set, const pm_line_rules *rules, const pm_line *line)
{
    for (int radix = 2; radix < PM_COUNT(arithmetic) && !line; radix++)
        set->mask |= (int64_t)has_butterfly(rules, radix) << radix;
    if (!line)
        set->any_radix = rules->largest_prime;
    for (int i = 0; line && i < line->stage_count; i++)
        if (line->in_registers ||
            (line->radices[i] <= PM_LARGEST_USUAL_RADIX && has_butterfly(rules, line->radices[i])))
            set->mask |= INT64_C(1) << line->radices[i];
        else
            set->any_radix = pm_max(set->any_radix, rules->teams ? line->radices[i] : rules->largest_prime);
}

void pm_butterflies_define(pm_kernel_spec *spec, const pm_line_rules *rules, const pm_butterflies *set)
{
    pm_define(spec, "RADIX_MASK", set->mask);
    pm_define(spec, "ANY_RADIX", set->any_radix);
    pm_define(spec, "PAD_SHIFT", rules->pad_shift);
}

void pm_line_define(pm_kernel_spec *spec, const pm_line *line)
{
    char *const text = spec->options;
    pm_append(text, PM_OPTIONS_SIZE,
              " -DFIXED_SHAPE=%d,%d,%" PRId64 ",%" PRId64 ",%" PRId64 ",%" PRId64 " -DFIXED_RADICES=", (int)line->form,
              (int)line->core, line->length, line->size, line->in_points, line->out_points);
    for (int i = 0; i < line->stage_count; i++)
        pm_append(text, PM_OPTIONS_SIZE, "%d,", line->radices[i]);
    pm_append(text, PM_OPTIONS_SIZE, "0");
}
