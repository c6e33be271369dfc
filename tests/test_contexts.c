/* Lifetimes, threads, fork, and sharing with an OpenCL program. */
#include "core/files.h"
#include "tests/support.h"

#include <locale.h>
#include <portmath/opencl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

/* Doubles four floats, as C = 2 C with k = 0. */
static portmath_status double_four(portmath_context *context, portmath_buffer *buffer)
{
    const portmath_matrix a = portmath_matrix_dense(NULL, PORTMATH_F32, 2, 0, 1),
                          b = portmath_matrix_dense(NULL, PORTMATH_F32, 0, 2, 1);
    const portmath_matrix c = portmath_matrix_dense(buffer, PORTMATH_F32, 2, 2, 1);
    return portmath_gemm(context, PORTMATH_NO_TRANS, PORTMATH_NO_TRANS, (portmath_scalar){1, 0}, &a, &b,
                         (portmath_scalar){2, 0}, &c);
}

static float last_of_four(portmath_buffer *buffer)
{
    float value = 0;
    ASSERT_OK(portmath_buffer_read(buffer, 3 * sizeof value, sizeof value, &value));
    return value;
}

static const float four[] = {1, 2, 3, 4};

static portmath_context *new_context(void)
{
    portmath_context *context = NULL;
    ASSERT_OK(portmath_context_create(pm_context_device(test_context())->selector, &context));
    return context;
}

START_TEST(objects_die_in_any_order)
{
    portmath_context *const context = new_context();
    portmath_buffer *const buffer = test_buffer(context, four, sizeof four), *const brief = test_buffer(context, four,
                                                                                                        sizeof four);
    portmath_fft_plan *plan = NULL;
    ASSERT_OK(portmath_fft_plan_dense(context, PORTMATH_FFT_FORWARD, PORTMATH_F32, 1, &(int64_t){2}, 1, 0, &plan));
    ASSERT_OK(portmath_fft_execute(context, plan, 1, brief, 0, buffer, 0));
    portmath_fft_plan_destroy(plan);
    portmath_buffer_destroy(brief);
    portmath_context_destroy(context);
    ck_assert_float_eq(last_of_four(buffer), -2);
    portmath_buffer_destroy(buffer);
    portmath_buffer_destroy(NULL);
    portmath_fft_plan_destroy(NULL);
    portmath_context_destroy(NULL);
}
END_TEST

START_TEST(devices_are_described_and_selected)
{
    portmath_device_info listed, used;
    portmath_context *context = NULL;
    char selector[PM_NAME_SIZE + 16];
    ASSERT_OK(portmath_device_describe(0, &listed));
    snprintf(selector, sizeof selector, "auto:name=%s", listed.name + 1);
    ASSERT_OK(portmath_context_create(selector, &context));
    ASSERT_OK(portmath_context_device(context, &used));
    ck_assert_str_eq(used.selector, "opencl:0");
    ck_assert_str_eq(used.name, listed.name);
    ASSERT_INVALID(portmath_opencl_get_queue(context, &(cl_command_queue){0}), "'auto'");
    ASSERT_INVALID(portmath_device_describe(-1, &listed), "index is -1");
    portmath_context_destroy(context);
}
END_TEST

START_TEST(host_memory_is_wrapped)
{
    _Alignas(16) float data[] = {1, 2, 3, 4};
    portmath_buffer *buffer = NULL;
    ASSERT_OK(portmath_buffer_wrap_host(test_context(), data, sizeof data, &buffer));
    ASSERT_OK(double_four(test_context(), buffer));
    ASSERT_OK(portmath_buffer_read(buffer, 0, sizeof data, data));
    ck_assert_float_eq(data[3], 8);
    portmath_buffer_destroy(buffer);
}
END_TEST

static void keep_line(portmath_log_level level, const char *message, void *user)
{
    if (level == PORTMATH_LOG_INFO && strstr(message, "gemm"))
        snprintf(user, 1024, "%s", message);
}

START_TEST(the_log_names_the_choice)
{
    char line[1024] = "";
    portmath_log_set(PORTMATH_LOG_INFO, keep_line, line);
    test_lines(test_context_of(PM_FAMILY_BASIC), 0, "gemm type=f32 m=3 n=4 k=5");
    portmath_log_set(PORTMATH_LOG_OFF, NULL, NULL);
    ck_assert_msg(strstr(line, "gemm type=f32 m=3 n=4 k=5 (tiny): basic.plain GROUP=") && strstr(line, "from defaults"),
                  "%s", line);
}
END_TEST

START_TEST(a_forked_child_fails_at_once)
{
    portmath_buffer *const buffer = test_buffer(test_context(), four, sizeof four);
    const pid_t child = fork();
    if (child == 0) {
        alarm(20);
        const bool refused = double_four(test_context(), buffer) != PORTMATH_OK &&
                             strstr(portmath_last_error(), "fork") &&
                             portmath_context_create(NULL, &(portmath_context *){0}) != PORTMATH_OK &&
                             portmath_buffer_read(buffer, 0, 4, &(float){0}) != PORTMATH_OK;
        portmath_buffer_destroy(buffer);
        _exit(!refused);
    }
    int status = -1;
    waitpid(child, &status, 0);
    ck_assert_int_eq(status, 0);
    ck_assert_float_eq(last_of_four(buffer), 4);
    portmath_buffer_destroy(buffer);
}
END_TEST

/* The caller's own OpenCL objects. */
typedef struct {
    cl_context context;
    cl_command_queue queue;
    cl_mem memory;
    portmath_context *adopted;
    portmath_buffer *wrapped;
} caller;

static bool open_caller(caller *c, cl_context context, cl_device_id device, cl_command_queue_properties properties)
{
    *c = (caller){.context = context, .queue = clCreateCommandQueue(context, device, properties, NULL)};
    if (!c->queue)
        return false;
    c->memory = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof four, (void *)four, NULL);
    ASSERT_OK(portmath_opencl_adopt_queue(c->queue, &c->adopted));
    ASSERT_OK(portmath_opencl_wrap_buffer(c->adopted, c->memory, &c->wrapped));
    return true;
}

/* The caller's objects outlive ours. */
static float close_caller(const caller *c)
{
    float value = 0;
    portmath_buffer_destroy(c->wrapped);
    portmath_context_destroy(c->adopted);
    ck_assert_int_eq(clEnqueueReadBuffer(c->queue, c->memory, CL_TRUE, 12, 4, &value, 0, NULL, NULL), CL_SUCCESS);
    clReleaseMemObject(c->memory);
    clReleaseCommandQueue(c->queue);
    return value;
}

static cl_context new_cl_context(cl_device_id *device)
{
    *device = pm_context_device(test_context())->native;
    return clCreateContext(NULL, 1, device, NULL, NULL, NULL);
}

START_TEST(an_in_order_queue_is_shared)
{
    cl_device_id device = NULL;
    cl_context context = new_cl_context(&device);
    caller c;
    cl_command_queue queue = NULL;
    cl_mem memory = NULL;
    ck_assert(open_caller(&c, context, device, 0));
    ASSERT_OK(portmath_opencl_get_queue(c.adopted, &queue));
    ASSERT_OK(portmath_opencl_get_memory(c.wrapped, &memory));
    ck_assert(queue == c.queue && memory == c.memory);
    ASSERT_INVALID(double_four(test_context(), c.wrapped), "another device or native context");
    ASSERT_INVALID(portmath_opencl_wrap_buffer(test_context(), c.memory, &(portmath_buffer *){0}),
                   "another cl_context");
    clEnqueueWriteBuffer(c.queue, c.memory, CL_FALSE, 12, 4, &four[2], 0, NULL, NULL);
    ASSERT_OK(double_four(c.adopted, c.wrapped));
    ck_assert_float_eq(close_caller(&c), 6);
    clReleaseContext(context);
}
END_TEST

START_TEST(an_out_of_order_queue_follows_events)
{
    cl_device_id device = NULL;
    cl_context context = new_cl_context(&device);
    caller c;
    SKIP_UNLESS(open_caller(&c, context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE),
                "the device has no out-of-order queue");
    cl_event gate = clCreateUserEvent(context, NULL), written = NULL, done = NULL;
    cl_int state = CL_COMPLETE;
    clEnqueueWriteBuffer(c.queue, c.memory, CL_FALSE, 12, 4, &four[0], 1, &gate, &written);
    ASSERT_OK(portmath_opencl_wait_events(c.adopted, 1, &written));
    for (int i = 0; i < 20; i++)
        ASSERT_OK(double_four(c.adopted, c.wrapped));
    ASSERT_OK(portmath_opencl_record_event(c.adopted, &done));
    clGetEventInfo(done, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
    ck_assert_int_gt(state, CL_COMPLETE);
    clSetUserEventStatus(gate, CL_COMPLETE);
    ck_assert_int_eq(clWaitForEvents(1, &done), CL_SUCCESS);
    test_lines(c.adopted, 1, "fft type=f32 kind=c2r n=6x10x12 quick=yes");
    test_lines(c.adopted, 1, "gesv type=f32 n=40 nrhs=2");
    ck_assert_float_eq(close_caller(&c), 1048576);
    clReleaseEvent(gate);
    clReleaseEvent(written);
    clReleaseEvent(done);
    clReleaseContext(context);
}
END_TEST

START_TEST(two_devices_in_one_context_get_their_own_binaries)
{
    cl_platform_id platform = NULL;
    cl_device_id devices[2];
    cl_uint count = 0;
    clGetDeviceInfo(pm_context_device(test_context())->native, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform,
                    NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 2, devices, &count);
    SKIP_UNLESS(count >= 2, "the platform has one device");
    cl_context context = clCreateContext(NULL, 2, devices, NULL, NULL, NULL);
    setenv("PORTMATH_CACHE_DIR", test_folder(), 1);
    for (int run = 0; run < 4; run++) { /* the last two load what the first two saved */
        caller c;
        ck_assert(open_caller(&c, context, devices[run % 2], 0));
        ASSERT_OK(double_four(c.adopted, c.wrapped));
        ASSERT_OK(portmath_synchronize(c.adopted));
        ck_assert_float_eq(close_caller(&c), 8);
    }
    char folder[PM_PATH_SIZE];
    pm_file_list files;
    ASSERT_OK(pm_cache_path(folder, "kernels"));
    ASSERT_OK(pm_folder_list(folder, ".bin", &files));
    setenv("PORTMATH_CACHE_DIR", "off", 1);
    const pm_device *all = NULL;
    ASSERT_OK(pm_all_devices(&all, &(int){0}));
    ck_assert_uint_eq(files.count, strcmp(all[0].name, all[1].name) == 0 ? 1 : 2);
    free(files.items);
    clReleaseContext(context);
}
END_TEST

START_TEST(local_gives_each_rank_a_device)
{
    const pm_device *devices = NULL, *chosen = NULL;
    int count = 0;
    bool named = false;
    ASSERT_OK(pm_all_devices(&devices, &count));
    SKIP_UNLESS(count >= 2 && devices[1].kind == devices[0].kind &&
                    strcmp(devices[1].platform, devices[0].platform) == 0,
                "there are no two like devices");
    setenv("OMPI_COMM_WORLD_LOCAL_RANK", "1", 1);
    ASSERT_OK(pm_select_device("auto", &chosen, &named));
    unsetenv("OMPI_COMM_WORLD_LOCAL_RANK");
    ck_assert_ptr_eq(chosen, &devices[1]);
}
END_TEST

enum { THREADS = 8 };

typedef struct {
    portmath_context *context;
    const portmath_fft_plan *plan;
    pm_problem problems[3];
    atomic_int failures, serial;
} crowd;

/* Half the threads share a context, and half have their own. All run the one plan too. */
static void *join_crowd(void *argument)
{
    crowd *const c = argument;
    const int number = c->serial++;
    portmath_context *own = NULL;
    bool well =
        number % 2 == 0 || portmath_context_create(pm_context_device(c->context)->selector, &own) == PORTMATH_OK;
    portmath_context *const context = own ? own : c->context;
    for (int round = 0; round < 12 && well; round++) {
        float data[] = {1, 2, (float)number, 4};
        portmath_buffer *buffer = NULL;
        well = pm_trial_once(context, &c->problems[round % 3],
                             &(pm_trial_setup){.seed = (uint64_t)number * 99 + (uint64_t)round, .awkward = true},
                             &(double){0}) == PORTMATH_OK &&
               portmath_buffer_create(context, sizeof data, &buffer) == PORTMATH_OK &&
               portmath_buffer_write(buffer, 0, sizeof data, data) == PORTMATH_OK &&
               portmath_fft_execute(context, c->plan, 0.5, buffer, 0, buffer, 0) == PORTMATH_OK &&
               portmath_buffer_read(buffer, 0, sizeof data, data) == PORTMATH_OK &&
               data[0] == 0.5F * (float)(1 + number);
        portmath_buffer_destroy(buffer);
    }
    if (!well)
        fprintf(stderr, "# thread %d: %s\n", number, portmath_last_error());
    c->failures += !well;
    portmath_context_destroy(own);
    return NULL;
}

/* The second run is under a locale with a decimal comma. */
START_TEST(many_threads)
{
    SKIP_UNLESS(_i == 0 || (setlocale(LC_ALL, "de_DE.UTF-8") && *localeconv()->decimal_point == ','),
                "there is no German locale");
    portmath_fft_plan *plan = NULL;
    ASSERT_OK(portmath_fft_plan_dense(test_context(), PORTMATH_FFT_FORWARD, PORTMATH_F32, 1, &(int64_t){2}, 1,
                                      PORTMATH_FFT_IN_PLACE, &plan));
    crowd c = {.context = test_context(),
               .plan = plan,
               .problems = {test_problem("gemm type=f32 m=20 n=30 k=3000 batch=1"),
                            test_problem("gesv type=f32 n=40 nrhs=2 batch=2"),
                            test_problem("fft type=f32 kind=c2r n=%dx8", 12 - 2 * _i)}};
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, join_crowd, &c), 0);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    setlocale(LC_ALL, "C");
    portmath_fft_plan_destroy(plan);
    ck_assert_int_eq(c.failures, 0);
}
END_TEST

int main(void)
{
    /* PoCL then shows two devices. Its basic one deadlocks on user events, so it only serves as the second. */
    const pm_device *device = NULL;
    setenv("POCL_DEVICES", "pthread basic", 0);
    if (pm_select_device("opencl:name=pthread", &device, &(bool){false}) == PORTMATH_OK)
        setenv("PORTMATH_DEVICE", device->selector, 0);
    const test_entry tests[] = {TEST(objects_die_in_any_order),
                                TEST(devices_are_described_and_selected),
                                TEST(host_memory_is_wrapped),
                                TEST(the_log_names_the_choice),
                                TEST(a_forked_child_fails_at_once),
                                TEST(an_in_order_queue_is_shared),
                                TEST(an_out_of_order_queue_follows_events),
                                TEST(two_devices_in_one_context_get_their_own_binaries),
                                TEST(local_gives_each_rank_a_device),
                                TEST_EACH(many_threads, 2)};
    return test_main(tests, PM_COUNT(tests));
}
