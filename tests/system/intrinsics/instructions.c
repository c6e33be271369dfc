#include "tests/system/intrinsics/instructions.h"

#include "base/files.h"
#include "base/lines.h"
#include "model/problem.h"

#include <portmath/opencl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static portmath_status launch(cl_command_queue queue, cl_kernel kernel, cl_mem memory, size_t group)
{
    PM_TRY(PM_CL(clSetKernelArg, kernel, 0, sizeof(cl_mem), &memory));
    return PM_CL(clEnqueueNDRangeKernel, queue, kernel, 1, NULL, &group, &group, 0, NULL, NULL);
}

static portmath_status build_and_launch(portmath_context *context, const pm_kernel_spec *spec, const char *source,
                                        cl_mem memory)
{
    cl_command_queue queue = NULL;
    cl_context native = NULL;
    cl_device_id device = pm_context_device(context)->native;
    PM_TRY(portmath_opencl_get_queue(context, &queue));
    PM_TRY(PM_CL(clGetCommandQueueInfo, queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &native, NULL));
    cl_program program = clCreateProgramWithSource(native, 1, &source, NULL, NULL);
    char log[4096] = "";
    if (clBuildProgram(program, 1, &device, spec->options, NULL, NULL) != CL_SUCCESS)
        clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
    cl_kernel kernel = NULL;
    clCreateKernelsInProgram(program, 1, &kernel, NULL);
    const portmath_status status = kernel ? launch(queue, kernel, memory, (size_t)spec->group)
                                          : pm_fail(PORTMATH_DEVICE_ERROR, "the kernel does not build: %s", log);
    if (kernel)
        clReleaseKernel(kernel);
    clReleaseProgram(program);
    return status;
}

/* The caller frees *source, also after a failure. */
static portmath_status join_sources(const char *file, char **source)
{
    char path[PM_PATH_SIZE], *test = NULL;
    size_t size = 0;
    const char *const top = getenv("srcdir");
    PM_TRY(pm_path(path, "%s/tests/system/intrinsics%s.cl", top ? top : ".", strchr(file, '/')));
    PM_TRY(pm_kernel_source(file, source));
    if (strstr(*source, "\nKERNEL "))
        return PORTMATH_OK;
    PM_TRY(pm_file_read(path, PM_TEXT_FILE_LIMIT, &test, &size));
    const size_t length = strlen(*source);
    char *const joined = realloc(*source, length + size + 1);
    if (joined) {
        memcpy(joined + length, test, size + 1);
        *source = joined;
    }
    free(test);
    return joined ? PORTMATH_OK : pm_no_memory();
}

portmath_status run_kernel(portmath_context *context, const pm_kernel_spec *spec, void *numbers, size_t bytes)
{
    char *source = NULL;
    portmath_buffer *buffer = NULL;
    cl_mem memory = NULL;
    printf("%s %s\n", spec->file, spec->options);
    portmath_status status = join_sources(spec->file, &source);
    if (status == PORTMATH_OK)
        status = portmath_buffer_create(context, bytes, &buffer);
    if (status == PORTMATH_OK)
        status = portmath_buffer_write(buffer, 0, bytes, numbers);
    if (status == PORTMATH_OK)
        status = portmath_opencl_get_memory(buffer, &memory);
    if (status == PORTMATH_OK)
        status = build_and_launch(context, spec, source, memory);
    if (status == PORTMATH_OK)
        status = portmath_buffer_read(buffer, 0, bytes, numbers);
    portmath_buffer_destroy(buffer);
    free(source);
    return status;
}

static portmath_status run_test(portmath_context *context, const char *subject, const char *type)
{
    char line[64];
    pm_problem problem;
    snprintf(line, sizeof line, "gemm type=%s m=1 n=1 k=1", type);
    PM_TRY(pm_problem_parse(line, &problem));
    if (strcmp(subject, "lanes") == 0)
        return test_lanes(context, problem.type);
    if (strcmp(subject, "units") == 0 || strcmp(subject, "tf32-units") == 0)
        return test_units(context, problem.type, *subject == 't');
    if (strcmp(subject, "check") == 0 || strcmp(subject, "tf32-check") == 0)
        return test_units_check(context, problem.type, *subject == 't');
    if (strcmp(subject, "accuracy") == 0)
        return test_accuracy(context, problem.type);
    return pm_invalid("there is no test of '%s'", subject);
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        fputs("usage: instructions lanes|[tf32-]units|[tf32-]check|accuracy TYPE...\n", stderr);
        return 2;
    }
    portmath_context *context = NULL;
    portmath_status status = portmath_context_create("opencl", &context);
    for (int i = 2; i < argc && status == PORTMATH_OK; i++)
        status = run_test(context, argv[1], argv[i]);
    if (status != PORTMATH_OK)
        fprintf(stderr, "instructions: %s\n", portmath_last_error());
    portmath_context_destroy(context);
    return status != PORTMATH_OK;
}
