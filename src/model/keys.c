#include "model/keys.h"

#include "base/error.h"
#include "base/text.h"

#include <inttypes.h>

static int64_t one(const pm_problem *problem)
{
    (void)problem;
    return 1;
}
static int64_t same_as_n(const pm_problem *problem) { return problem->n; }
int64_t pm_same_type(const pm_problem *problem) { return problem->type; }

static const char *const ops[] = {"n", "t", "c", NULL};

const pm_key pm_key_type = {"type", PM_KEY_TYPE, PM_MEMBER(type), .fallback = NULL};
const pm_key pm_key_m = {"m", PM_KEY_SIZE, PM_MEMBER(m), .least = 1};
const pm_key pm_key_m_or_n = {"m", PM_KEY_SIZE, PM_MEMBER(m), .least = 1, .fallback = same_as_n};
const pm_key pm_key_n = {"n", PM_KEY_SIZE, PM_MEMBER(n), .least = 1};
const pm_key pm_key_n_or_1 = {"n", PM_KEY_SIZE, PM_MEMBER(n), .least = 1, .fallback = one};
const pm_key pm_key_k = {"k", PM_KEY_SIZE, PM_MEMBER(k), .least = 1};
const pm_key pm_key_nrhs = {"nrhs", PM_KEY_SIZE, PM_MEMBER(k), .least = 1, .fallback = one};
const pm_key pm_key_batch = {"batch", PM_KEY_NUMBER, PM_MEMBER(batch), .least = 1, .fallback = one};
const pm_key pm_key_layout = {"layout", PM_KEY_WORD, PM_MEMBER(layout), .words = PM_WORDS("col", "row")};
const pm_key pm_key_pivot = {"pivot", PM_KEY_WORD, PM_MEMBER(no_pivoting), .words = PM_WORDS("yes", "no")};

const pm_key pm_key_trans = PM_ENUM_KEY("trans", op_a, ops, "op", portmath_op);
const pm_key pm_key_transa = PM_ENUM_KEY("transa", op_a, ops, "op_a", portmath_op);
const pm_key pm_key_transb = PM_ENUM_KEY("transb", op_b, ops, "op_b", portmath_op);
const pm_key pm_key_side = PM_ENUM_KEY("side", side, PM_WORDS("left", "right"), "side", portmath_side);
const pm_key pm_key_triangle =
    PM_ENUM_KEY("triangle", triangle, PM_WORDS("lower", "upper"), "triangle", portmath_triangle);
const pm_key pm_key_diagonal =
    PM_ENUM_KEY("diagonal", diagonal, PM_WORDS("nonunit", "unit"), "diagonal", portmath_diagonal);

/* Other libraries' names for our words, to suggest in error messages. The closest spelling would find nothing for
 * `double`, and the wrong type for `complex64`. */
static const struct {
    const char *ours, *theirs[8];
} synonyms[] = {{"f32", {"float", "single", "s", "fp32", "float32", "real32", "real*4"}},
                {"f64", {"double", "d", "fp64", "float64", "real64", "real*8"}},
                {"f16", {"half", "h", "fp16", "float16"}},
                {"cf32", {"c", "c32", "complex64", "cfloat", "complex*8"}},
                {"cf64", {"z", "complex128", "cdouble", "dcomplex", "complex*16"}},
                {"yes", {"true", "on", "1"}},
                {"no", {"false", "off", "0"}},
                {"backward", {"inverse", "ifft"}},
                {"r2c", {"real", "rfft"}},
                {"getrf", {"lu"}},
                {"gesv", {"solve"}},
                {"getri", {"inv", "inverse"}},
                {"gemm", {"matmul"}},
                {"add", {"axpy", "axpby", "scal", "geam", "omatcopy"}},
                {"multiply", {"had", "hadamard", "dgmm"}},
                {"norm", {"nrm2", "asum"}},
                {"index", {"iamax", "iamin", "argmax"}},
                {"matvec", {"symv", "hemv", "trmv", "gbmv", "sbmv", "spmv", "hpmv"}},
                {"update", {"ger", "syr", "her", "syr2", "her2", "rank1", "rank2"}},
                {"symm", {"hemm"}},
                {"syrk", {"herk", "syr2k", "her2k"}},
                {"type", {"precision", "dtype"}}};

portmath_status pm_line_word_parse(const char *what, const char *const *words, const char *word, int *index)
{
    for (int i = 0; i < PM_COUNT(synonyms) && pm_word_index(words, word) < 0; i++)
        if (pm_word_index(synonyms[i].theirs, word) >= 0 && pm_word_index(words, synonyms[i].ours) >= 0)
            return pm_word_refuse(what, words, word, synonyms[i].ours);
    return pm_word_parse(what, words, word, index);
}

/* The member's size tells whether it is an int64_t, an enum or a bool. */
int64_t pm_key_get(const pm_key *key, const pm_problem *problem)
{
    const char *const place = (const char *)problem + key->offset;
    return key->size == sizeof(int64_t) ? *(const int64_t *)place
           : key->size == sizeof(int)   ? *(const int *)place
                                        : *(const bool *)place;
}

void pm_key_set(const pm_key *key, pm_problem *problem, int64_t value)
{
    char *const place = (char *)problem + key->offset;
    if (key->size == sizeof(int64_t))
        *(int64_t *)place = value;
    else if (key->size == sizeof(int))
        *(int *)place = (int)value;
    else
        *(bool *)place = value;
}

bool pm_key_is_default(const pm_key *key, const pm_problem *problem)
{
    const int64_t value = pm_key_get(key, problem);
    return key->words ? value == 0 : key->fallback && value == key->fallback(problem);
}

portmath_status pm_key_read(const pm_key *key, const char *text, pm_problem *problem)
{
    if (!text)
        return key->words || key->fallback ? PORTMATH_OK : pm_invalid("the key '%s' is missing", key->name);
    const char *types[PM_TYPE_COUNT + 1] = {0};
    for (int type = 0; type < PM_TYPE_COUNT; type++)
        types[type] = pm_types[type].name;
    int64_t number = 0;
    int index = 0;
    const bool is_word = key->words || key->kind == PM_KEY_TYPE;
    PM_TRY(is_word ? pm_line_word_parse(key->name, key->words ? key->words : types, text, &index)
                   : pm_integer_parse(key->name, text, key->least, PM_MAX_EXTENT, &number));
    pm_key_set(key, problem, is_word ? index : number);
    return PORTMATH_OK;
}

void pm_key_write(const pm_key *key, const pm_problem *problem, pm_problem_text *line)
{
    const int64_t value = pm_key_get(key, problem);
    if (pm_key_is_default(key, problem))
        return;
    if (key->words || key->kind == PM_KEY_TYPE)
        pm_append(line->text, sizeof line->text, " %s=%s", key->name,
                  key->words ? key->words[value] : pm_types[value].name);
    else
        pm_append(line->text, sizeof line->text, " %s=%" PRId64, key->name, value);
}

portmath_status pm_key_check_argument(const pm_key *key, const pm_problem *options)
{
    const int64_t value = pm_key_get(key, options);
    for (int i = 0; key->words[i]; i++)
        if (i == value)
            return PORTMATH_OK;
    return pm_invalid("%s is %d, which is no %s", key->argument, (int)value, key->enum_name);
}
