#include "compat/blas/xerbla.h"

#include "base/loader.h"
#include "compat/blas/messages.h"

#include <stdio.h>
#include <string.h>

/* While this is set, the reference's cblas_xerbla remaps positions as if they came from the transposed call. */
PM_DROPIN_IF_DEFINED int RowMajorStrg;

/* The first handler loaded wins, so a program that defines just one beats a BLAS that defines them all. */
#define IS_EARLIER(one, other) (pm_loader_order((const void *)(one)) < pm_loader_order((const void *)(other)))

static void call_handler(pm_xerbla *handler, const char *name, int position)
{
    /* The handler may belong to a BLAS with 64-bit integers, which reads both elements. */
    const pm_dropin_int number[] = {position, 0};
    if (handler)
        handler(name, number, strlen(name));
    else
        pm_dropin_say("parameter number %d of %.*s had an illegal value", position, (int)strcspn(name, " "), name);
}

void pm_dropin_report(pm_dropin_naming naming, pm_xerbla *handler, pm_dropin_routine routine, portmath_type type,
                      int position, void *info)
{
    pm_dropin_note_call();
    if (position == 0)
        return;
    if (info)
        pm_dropin_set_integer(naming, info, 0, -position);
    const pm_dropin_name name = pm_dropin_name_of(routine, type);
    char capitals[] = "      ";
    for (int i = 0; name.text[i]; i++)
        capitals[i] = (char)(name.text[i] < 'a' ? name.text[i] : name.text[i] - 'a' + 'A');
    call_handler(IS_EARLIER(xerbla_, handler) ? xerbla_ : handler, capitals, position);
}

void pm_dropin_report_cblas(pm_cblas_xerbla *handler, pm_dropin_routine routine, portmath_type type, int position)
{
    pm_dropin_note_call();
    if (position == 0)
        return;
    char name[32];
    snprintf(name, sizeof name, "cblas_%s", pm_dropin_name_of(routine, type).text);
    if (&RowMajorStrg)
        RowMajorStrg = 0;
    handler = IS_EARLIER(cblas_xerbla, handler) ? cblas_xerbla : handler;
    if (handler && !IS_EARLIER(xerbla_, handler))
        handler(position, name, "");
    else
        call_handler(xerbla_, name, position);
}
