/* Finds each exchange's padding by trying every candidate on a sample of its accesses. Only the padding modulo the
 * number of banks matters, so there are few candidates. */
#include "opencl/fft/banks.h"

/* Local memory serves this many bytes in one pass, to as many adjacent work-items as there are slots in them. */
enum { PASS_BYTES = 128, MOST_BANKS = PASS_BYTES / 4 };

/* An access pattern repeats after this many work-items and iterations, so only those are sampled. */
enum { SAMPLED_ITEMS = 256, SAMPLED_TURNS = 2, MOST_ACCESSES = 4 };

/* The element that a work-item accesses. The line and the column are modulo MOST_BANKS. */
typedef struct {
    bool active;
    uint8_t line, row, column;
} cell;

typedef struct {
    int count;
    cell cells[MOST_ACCESSES * SAMPLED_TURNS * SAMPLED_ITEMS];
} sample;

typedef struct {
    const pm_register_group *group;
    int64_t banks, rows, columns;
    sample in_one_row, across_rows;
} exchange;

/* How work-items map to a stage's butterflies, as in find_seat of kernels/fft/exchange.cl. */
typedef struct {
    int64_t weave, butterflies;
} item_mapping;

typedef enum { RISING, FALLING, FOLDED, INPUTS } access_kind;

static cell cell_at(int64_t row, int64_t column)
{
    return (cell){.row = (uint8_t)row, .column = (uint8_t)(column & (MOST_BANKS - 1))};
}

static void add_cell(sample *s, cell c, int64_t line, bool active)
{
    s->cells[s->count++] = (cell){active, (uint8_t)(line % MOST_BANKS), c.row, c.column};
}

static int64_t sampled_items(const exchange *e)
{
    return pm_min(SAMPLED_ITEMS, pm_round_up(e->group->lanes * e->group->team, e->banks));
}

/* `span` is the early stage's for INPUTS, and the first radix for FOLDED. */
static cell cell_of(const exchange *e, access_kind kind, int64_t span, int64_t number)
{
    const int64_t kept = span / 2 + 1;
    if (kind == INPUTS)
        return cell_at(number / span % e->rows, number / (span * e->rows) * span + number % span);
    return cell_at(0, kind == FOLDED ? number / kept * span + number % kept : kind == RISING ? number : -number);
}

/* Samples one point of each butterfly, since the others are at constant offsets from it. */
static void add_access(exchange *e, item_mapping mapping, access_kind kind, int64_t span)
{
    const int64_t team = e->group->team, weave = mapping.weave;
    sample *const s = kind == INPUTS ? &e->across_rows : &e->in_one_row;
    for (int64_t turn = 0; turn < pm_min(SAMPLED_TURNS, pm_ceil_div(mapping.butterflies, team)); turn++)
        for (int64_t id = 0; id < sampled_items(e); id++) {
            const int64_t line = id % weave + id / (weave * team) * weave, number = id / weave % team + turn * team;
            add_cell(s, cell_of(e, kind, span, number), line, line < e->group->lanes && number < mapping.butterflies);
        }
}

/* Samples the accesses of copy_lines in kernels/fft/register_io.cl. */
static void add_copy(exchange *e)
{
    const int64_t items = e->group->lanes * e->group->team;
    for (int64_t turn = 0; turn < SAMPLED_TURNS; turn++)
        for (int64_t id = 0; id < sampled_items(e); id++) {
            const int64_t number = id + turn * items, line = number / e->columns;
            add_cell(&e->in_one_row, cell_at(0, number % e->columns), line, id < items && line < e->group->lanes);
        }
}

static int64_t row_start(const exchange *e, const pm_exchange_layout *l, int64_t row)
{
    return row * l->row + (row >> __builtin_ctzll((unsigned long long)e->rows)) * l->gap;
}

/* Counts the extra passes that bank conflicts cause, and stops once they exceed `limit`. */
static int64_t count_conflicts(const exchange *e, const sample *s, const pm_exchange_layout *l, int64_t limit)
{
    int64_t conflicts = 0;
    for (const cell *first = s->cells; first < s->cells + s->count && conflicts <= limit; first += e->banks) {
        uint8_t hits[MOST_BANKS] = {0};
        int64_t passes = 1;
        for (const cell *c = first; c < first + e->banks; c++)
            if (c->active)
                passes =
                    pm_max(passes, ++hits[(c->line * l->pitch + row_start(e, l, c->row) + c->column) & (e->banks - 1)]);
        conflicts += passes - 1;
    }
    return conflicts;
}

typedef struct {
    pm_exchange_layout layout;
    int64_t slots, conflicts;
} candidate;

static int64_t padded(const exchange *e, int64_t least, int64_t residue)
{
    return least + ((residue - least) & (e->banks - 1));
}

static int64_t slots_of(const exchange *e, const pm_exchange_layout *l)
{
    return (e->group->lanes - 1) * l->pitch + row_start(e, l, e->rows - 1) + e->columns;
}

/* Pads to those residues with rows nested in lines, or with lines nested in rows, whichever is smaller. */
static pm_exchange_layout with_residues(const exchange *e, pm_exchange_layout residues)
{
    pm_exchange_layout by_line = {.row = padded(e, e->columns, residues.row), .gap = residues.gap};
    by_line.pitch = padded(e, row_start(e, &by_line, e->rows - 1) + e->columns, residues.pitch);
    pm_exchange_layout by_row = {.pitch = padded(e, e->columns, residues.pitch), .gap = residues.gap};
    by_row.row = padded(e, (e->group->lanes - 1) * by_row.pitch + e->columns, residues.row);
    return slots_of(e, &by_row) < slots_of(e, &by_line) ? by_row : by_line;
}

/* `known` are the conflicts that the pitch alone makes. */
static void try_rows(const exchange *e, int64_t pitch, int64_t known, int64_t room, candidate *best)
{
    const bool has_gaps = e->rows % 2 == 0 && e->rows != pm_floor_pow2(e->rows);
    for (int64_t gap = 0; gap < (has_gaps ? e->banks : 1); gap++)
        for (int64_t row = 0; row < (e->rows > 1 ? e->banks : 1); row++) {
            const pm_exchange_layout l = with_residues(e, (pm_exchange_layout){pitch, row, gap});
            const int64_t slots = slots_of(e, &l), limit = best->conflicts - known - (slots >= best->slots);
            if (slots > room || limit < 0)
                continue;
            const int64_t conflicts = count_conflicts(e, &e->across_rows, &l, limit);
            if (conflicts <= limit)
                *best = (candidate){l, slots, known + conflicts};
        }
}

static candidate search(const exchange *e, int64_t room)
{
    candidate best = {.layout = {.pitch = e->rows * e->columns, .row = e->columns}};
    best.slots = slots_of(e, &best.layout);
    best.conflicts = count_conflicts(e, &e->in_one_row, &best.layout, INT64_MAX) +
                     count_conflicts(e, &e->across_rows, &best.layout, INT64_MAX);
    const int64_t pitches = e->group->lanes > 1 ? e->banks : 1;
    int64_t known[MOST_BANKS], fewest = INT64_MAX;
    for (int64_t pitch = 0; pitch < pitches; pitch++) {
        known[pitch] = count_conflicts(e, &e->in_one_row, &(pm_exchange_layout){.pitch = pitch}, fewest);
        fewest = pm_min(fewest, known[pitch]);
    }
    for (int64_t pitch = 0; pitch < pitches; pitch++)
        if (known[pitch] == fewest)
            try_rows(e, pitch, fewest, room, &best);
    return best;
}

typedef struct {
    pm_local_layout found;
    exchange current;
    int64_t room, accesses, conflicts;
} tally;

static exchange *begin(tally *t, int64_t rows, int64_t columns)
{
    t->current.rows = rows;
    t->current.columns = columns;
    t->current.in_one_row.count = t->current.across_rows.count = 0;
    return &t->current;
}

static pm_exchange_layout finish(tally *t)
{
    const exchange *const e = &t->current;
    const candidate best = search(e, t->room);
    t->found.slots = pm_max(t->found.slots, best.slots);
    t->accesses += (e->in_one_row.count + e->across_rows.count) / e->banks;
    t->conflicts += best.conflicts;
    return best.layout;
}

static item_mapping mapping_of(const pm_line *line, const pm_register_group *g, int stage)
{
    const int64_t weave = stage == pm_in_stage(line)       ? g->in_weave
                          : stage == pm_out_stage(line, g) ? g->out_weave
                                                           : g->weave;
    return (item_mapping){weave, pm_line_stage(line, stage).butterflies};
}

/* The pitch of an input or output staged in local memory. A real line's half spectrum is accessed from both ends. */
static int64_t side_pitch(tally *t, const pm_line *line, item_mapping mapping, int64_t points)
{
    exchange *const e = begin(t, 1, points);
    const bool folded = pm_line_is_folded(line) && points < line->length;
    add_copy(e);
    add_access(e, mapping, folded ? FOLDED : RISING, line->radices[0]);
    if (!folded && (points < line->length || (points > line->length && line->form == PM_EVEN_C2R)))
        add_access(e, mapping, FALLING, 0);
    return finish(t).pitch;
}

pm_local_layout pm_local_layout_of(const pm_line *line, const pm_register_group *group, int64_t room)
{
    tally t = {.found.slots = 1, .current = {.group = group, .banks = PASS_BYTES / group->slot_bytes}, .room = room};
    const item_mapping out = {group->out_weave, pm_line_stage(line, pm_out_stage(line, group)).butterflies};
    for (int i = 0; i < line->stage_count - 1; i++) {
        const pm_register_stage early = pm_line_stage(line, i);
        exchange *const e =
            begin(&t, pm_line_stage(line, i + 1).span / early.span, early.butterflies / (group->rounds == 4 ? 2 : 1));
        add_access(e, mapping_of(line, group, i), RISING, 0);
        add_access(e, mapping_of(line, group, i + 1), INPUTS, early.span);
        if (i == 0 && group->convolved)
            add_access(e, out, RISING, 0);
        t.found.between[i] = finish(&t);
    }
    if (group->stages_in)
        t.found.in_pitch = side_pitch(&t, line, mapping_of(line, group, pm_in_stage(line)), line->in_points);
    if (group->stages_out)
        t.found.out_pitch = side_pitch(&t, line, out, line->out_points);
    if (line->form == PM_EVEN_R2C) {
        exchange *const e = begin(&t, 1, line->length);
        add_access(e, out, RISING, 0);
        add_access(e, out, FALLING, 0);
        t.found.mirror_pitch = finish(&t).pitch;
    }
    t.found.conflicts = (double)t.conflicts / (double)pm_max(1, t.accesses);
    return t.found;
}
