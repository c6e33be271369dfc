#include "base/arithmetic.h"

#ifdef FE_DFL_MODE
pm_arithmetic pm_arithmetic_reset(void)
{
    pm_arithmetic before;
    fegetmode(&before.modes);
    fegetexceptflag(&before.flags, FE_ALL_EXCEPT);
    before.raised = fetestexcept(FE_ALL_EXCEPT);
    fesetmode(FE_DFL_MODE);
    return before;
}

void pm_arithmetic_restore(const pm_arithmetic *before)
{
    const int raised = fetestexcept(FE_ALL_EXCEPT);
    if (raised & ~before->raised)
        feclearexcept(raised & ~before->raised);
    if (before->raised & ~raised)
        fesetexceptflag(&before->flags, before->raised & ~raised);
    fesetmode(&before->modes);
}
#elif defined _WIN32 && defined __x86_64__
/* MinGW's fenv functions lose the SSE modes, and Windows starts threads with 53-bit x87 precision. */
pm_arithmetic pm_arithmetic_reset(void)
{
    enum { ALL_EXCEPTIONS_MASKED = 0x1F80 };
    pm_arithmetic before = {.sse = __builtin_ia32_stmxcsr()};
    __asm__ volatile("fnstenv %0; fninit" : "=m"(before.environment));
    __builtin_ia32_ldmxcsr(ALL_EXCEPTIONS_MASKED);
    return before;
}

void pm_arithmetic_restore(const pm_arithmetic *before)
{
    __asm__ volatile("fldenv %0" : : "m"(before->environment));
    __builtin_ia32_ldmxcsr(before->sse);
}
#else
pm_arithmetic pm_arithmetic_reset(void)
{
    pm_arithmetic before;
    fegetenv(&before.environment);
    fesetenv(FE_DFL_ENV);
    return before;
}

void pm_arithmetic_restore(const pm_arithmetic *before) { fesetenv(&before->environment); }
#endif

bool pm_arithmetic_traps(void)
{
#ifdef __GLIBC__
    return fegetexcept() > 0;
#else
    return false;
#endif
}
