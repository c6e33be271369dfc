#include "bench/peers/blas_calls.h"

#include "model/operations/map.h"

#include <stdio.h>
#include <string.h>

/* The name has % for the type's letter. An argument is a letter:
 *   m n k   sizes; M and N are A's own rows and columns; l and u its bandwidths, and w their sum
 *   A B C   an operand; a b c its ld; 1 an increment
 *   p q     alpha and beta;  S T U D  the side, op, triangle and diagonal */
typedef struct {
    const char *name, *arguments;
} routine;

static const routine none = {NULL, NULL};

static routine of_level1(const pm_problem *p)
{
    const bool real = !pm_type_is_complex(p->type);
    if (p->operation == PM_ADD && p->in_place)
        return p->form == PM_ONE_TERM ? (routine){"%scal", "mpC1"} : (routine){"%axpy", "mpA1C1"};
    if (p->operation == PM_SWAP)
        return (routine){"%swap", "mC1B1"};
    if (p->operation == PM_DOT && real)
        return (routine){"%dot", "mA1B1"};
    if (p->operation == PM_NORM && p->form != PORTMATH_NORM_MAX && real)
        return (routine){p->form == PORTMATH_NORM_TWO ? "%nrm2" : "%asum", "mA1"};
    return p->operation == PM_INDEX && p->form == PORTMATH_LARGEST_MAGNITUDE ? (routine){"i%amax", "mA1"} : none;
}

/* The tables are indexed by the storage: full, banded or packed. */
static routine of_level2(const pm_problem *p)
{
    static const routine general[] = {{"%gemv", "TMNpAaB1qC1"}, {"%gbmv", "TMNlupAaB1qC1"}, {NULL, NULL}};
    static const routine mirrored[][3] = {{{"%symv", "UnpAaB1qC1"}, {"%sbmv", "UnwpAaB1qC1"}, {"%spmv", "UnpAB1qC1"}},
                                          {{"%hemv", "UnpAaB1qC1"}, {"%hbmv", "UnwpAaB1qC1"}, {"%hpmv", "UnpAB1qC1"}}};
    static const routine solves[] = {{"%trsv", "UTDnAaB1"}, {"%tbsv", "UTDnwAaB1"}, {"%tpsv", "UTDnAB1"}};
    const bool real = !pm_type_is_complex(p->type);
    if (p->operation == PM_TRSV)
        return solves[p->storage];
    if (p->operation == PM_UPDATE && p->shape == PORTMATH_GENERAL)
        return (routine){real ? "%ger" : p->op_a == PORTMATH_CONJ_TRANS ? "%gerc" : "%geru", "mnpB1C1Aa"};
    if (p->shape == PORTMATH_GENERAL)
        return general[p->storage];
    if (p->shape != (real ? PORTMATH_SYMMETRIC : PORTMATH_HERMITIAN) || p->op_a != PORTMATH_NO_TRANS)
        return none;
    if (p->operation == PM_MATVEC)
        return mirrored[!real][p->storage];
    return p->storage != PORTMATH_FULL ? none
           : p->form > 0               ? (routine){real ? "%syr2" : "%her2", "UnpB1C1Aa"}
                                       : (routine){real ? "%syr" : "%her", "UnpB1Aa"};
}

static routine of_level3(const pm_problem *p)
{
    if (p->operation == PM_TRMM)
        return (routine){"%trmm", "SUTDmnpAaBb"};
    if (p->operation == PM_SYMM)
        return (routine){p->hermitian ? "%hemm" : "%symm", "SUmnpAaBbqCc"};
    return p->form > 0 ? (routine){p->hermitian ? "%her2k" : "%syr2k", "UTnkpAaBbqCc"}
                       : (routine){p->hermitian ? "%herk" : "%syrk", "UTnkpAaqCc"};
}

static routine routine_of(const pm_problem *p)
{
    if (p->batch > 1 || p->operation > PM_TRMM)
        return none;
    return p->operation >= PM_SYMM   ? of_level3(p)
           : p->operation >= PM_GEMV ? of_level2(p)
           : p->n == 1               ? of_level1(p)
                                     : none;
}

bool pm_blas_has_call(const pm_problem *problem) { return routine_of(problem).name != NULL; }

static const void *argument(const pm_trial *trial, char letter, pm_blas_call *call, int place)
{
    const pm_problem *const p = &trial->problem;
    const bool plain = p->op_a == PORTMATH_NO_TRANS;
    const pm_data *const d = trial->data;
    static const char integer_letters[] = "mnkMNluwabc1", pointer_letters[] = "ABCSTUD";
    const int64_t integers[] = {p->m,
                                p->n,
                                p->k,
                                plain ? p->m : p->n,
                                plain ? p->n : p->m,
                                p->lower,
                                p->upper,
                                p->lower + p->upper,
                                d[PM_A].view.ld,
                                d[PM_B].view.ld,
                                d[PM_C].view.ld,
                                1};
    const void *const pointers[] = {d[PM_A].after,
                                    d[PM_B].after,
                                    d[PM_C].after,
                                    p->side == PORTMATH_LEFT ? "L" : "R",
                                    &"NTC"[p->op_a],
                                    p -> triangle == PORTMATH_LOWER ? "L" : "U",
                                    p->diagonal == PORTMATH_UNIT ? "U" : "N"};
    const portmath_scalar scalar = letter == 'p' ? trial->alpha : trial->beta;
    if (strchr(pointer_letters, letter))
        return pointers[strchr(pointer_letters, letter) - pointer_letters];
    if (strchr(integer_letters, letter))
        call->values[place].integer = (int)integers[strchr(integer_letters, letter) - integer_letters];
    else
        pm_element_set(&call->values[place], p->type, 0, pm_number_of(scalar));
    return &call->values[place];
}

portmath_status pm_blas_call_open(void *library, const pm_trial *trial, pm_blas_call *call)
{
    const routine r = routine_of(&trial->problem);
    if (!r.name)
        return pm_fail(PORTMATH_UNSUPPORTED, "the BLAS has no such routine");
    char name[16];
    snprintf(name, sizeof name, "%s_", r.name);
    const portmath_type type = trial->problem.type;
    name[strcspn(name, "%")] = "sdcz"[2 * pm_type_is_complex(type) + pm_type_is_double(type)];
    pm_library_facts facts = {.role = "the BLAS"};
    *call = (pm_blas_call){.trial = trial};
    if (!pm_library_bind(library, "", "", &(pm_symbol){name, offsetof(pm_blas_call, routine)}, 1, call, &facts))
        return pm_fail(PORTMATH_UNSUPPORTED, "the BLAS lacks %s", name);
    for (int i = 0; r.arguments[i]; i++)
        call->arguments[i] = argument(trial, r.arguments[i], call, i);
    return PORTMATH_OK;
}

/* Every argument is a pointer, and the platforms' conventions let a routine ignore those past its last. */
typedef const void *in;
#define PARAMETERS in, in, in, in, in, in, in, in, in, in, in, in, in
typedef void of_nothing(PARAMETERS);
typedef float of_single(PARAMETERS);
typedef double of_double(PARAMETERS);
typedef int of_index(PARAMETERS);

#define ARGUMENTS a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11], a[12]

void pm_blas_call_run(const pm_blas_call *call)
{
    const in *const a = call->arguments;
    const pm_operation operation = call->trial->problem.operation;
    const pm_data *const result = &call->trial->data[PM_C];
    if (operation == PM_INDEX)
        *(int32_t *)result->after = ((of_index *)call->routine)(ARGUMENTS)-1;
    else if (operation != PM_DOT && operation != PM_NORM)
        ((of_nothing *)call->routine)(ARGUMENTS);
    else if (result->type == PORTMATH_F32)
        *(float *)result->after = ((of_single *)call->routine)(ARGUMENTS);
    else
        *(double *)result->after = ((of_double *)call->routine)(ARGUMENTS);
}
