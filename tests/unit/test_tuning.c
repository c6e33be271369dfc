/* Tuning files, their order of lookup and saving, on a device that is only a description. */
#include "base/embedded.h"
#include "base/files.h"
#include "base/lines.h"
#include "tests/support/fixture_gpu.h"
#include "tests/support/support.h"
#include "tuning/saving.h"
#include "tuning/tasks.h"

#include <sys/wait.h>
#include <unistd.h>

#define HEADING "portmath-tuning 1\ndevice-contains fixture\n"

static void use_empty_folders(void)
{
    setenv("PORTMATH_CACHE_DIR", test_folder(), 1);
    setenv("PORTMATH_SYSTEM_TUNING_DIR", test_folder(), 1);
}

static void store_text(pm_source source, const char *text)
{
    char path[PM_PATH_SIZE];
    ASSERT_OK(pm_tuning_folder(source, path));
    ASSERT_OK(pm_make_folders(path));
    ASSERT_OK(pm_tuning_path(source, &gpu, path));
    ASSERT_OK(pm_file_replace(path, text, strlen(text)));
}

static void assert_lookup(const pm_device *device, const char *line, pm_family family, pm_source source,
                          const char *choice_part)
{
    pm_tuning_store store;
    pm_choice choice = {0};
    const pm_problem problem = test_problem("%s", line);
    pm_tuning_store_load(&store, device, pm_variants);
    ck_assert_int_eq(pm_tuning_store_find(&store, device, &problem, family, &choice), source);
    ck_assert_msg(source == PM_SOURCE_DEFAULT || strstr(pm_choice_format(&choice).text, choice_part), "%s",
                  pm_choice_format(&choice).text);
    pm_tuning_store_free(&store);
}

START_TEST(format_1_loads_whole)
{
    pm_tuning_file file;
    ASSERT_OK(pm_tuning_read(test_data("format-1.tuning"), &gpu, &file));
    ck_assert_uint_eq(file.entries.count, 30);
    ck_assert_int_eq(file.entries.items[29].percent, 135);
    ck_assert_int_eq(file.entries.items[0].choice.values[2], 16);
    pm_tuning_file_free(&file);
}
END_TEST

static const pm_device host = {.kind = PORTMATH_DEVICE_CPU, .platform = "Some BLAS", .driver = "0.3.21"};

/* With no line, over all problems. */
static int64_t stored_percent(const pm_device *vendor, const char *line)
{
    pm_tuning_store store;
    pm_tuning_store_load(&store, &gpu, pm_variants);
    const pm_problem problem = test_problem("%s", line ? line : LARGE);
    const int64_t percent =
        line ? pm_tuning_store_versus(&store, vendor, &problem) : pm_tuning_store_versus_overall(&store, vendor);
    pm_tuning_store_free(&store);
    return percent;
}

static void save_percent(const pm_device *vendor, const char *line, int64_t percent)
{
    const pm_problem problem = test_problem("%s", line);
    const pm_tuning_entry entry = pm_tuning_comparison(&problem, vendor, percent);
    ASSERT_OK(pm_tuning_save(PM_SOURCE_USER, &gpu, &entry, 1));
}

START_TEST(comparisons_stand_beside_choices_and_hold_for_one_version)
{
    pm_device newer = host, other = host;
    strcpy(newer.driver, "0.3.31");
    strcpy(other.platform, "Other BLAS");
    use_empty_folders();
    store_text(PM_SOURCE_USER,
               HEADING LARGE " -> basic.plain GROUP=4\n" LARGE "->20 %  OF\tsome   blas\n"
                             "getrf type=f32 n=8 -> 50% of Some BLAS\ngetrf type=f32 n=9 -> 70% Some BLAS\n");
    ck_assert_int_eq(stored_percent(&newer, LARGE), 20);
    save_percent(&host, LARGE, 800);
    assert_lookup(&gpu, LARGE, PM_FAMILY_ANY, PM_SOURCE_USER, "GROUP=4");
    ck_assert_int_eq(stored_percent(&host, LARGE), 800);
    ck_assert_int_eq(stored_percent(&newer, LARGE), 0);
    ck_assert_int_eq(stored_percent(&other, LARGE), 0);
    ck_assert_int_eq(stored_percent(&newer, "getrf type=f32 n=9"), 50);
    save_percent(&newer, LARGE, 90);
    store_text(PM_SOURCE_SYSTEM, HEADING LARGE " -> 10% of Some BLAS\n");
    ck_assert_int_eq(stored_percent(&host, LARGE), 800);
    ck_assert_int_eq(stored_percent(&newer, LARGE), 90);
}
END_TEST

START_TEST(a_comparison_speaks_only_for_sizes_that_get_its_parameters)
{
    use_empty_folders();
    store_text(PM_SOURCE_USER, HEADING LARGE " -> gpu.direct -> serves sizes=100%..150%\n");
    save_percent(&host, LARGE, 140);
    ck_assert_int_eq(stored_percent(&host, "gemm type=f32 m=1500 n=1500 k=1500"), 140);
    ck_assert_int_eq(stored_percent(&host, "gemm type=f32 m=1600 n=1500 k=1500"), 0);
}
END_TEST

static pm_library_facts gpu_libraries[] = {{.path = "blas", .version = "1.0"}, {.path = "fft", .version = "2.0"}};
static int times_asked;

static int list_gpu_libraries(const pm_library_facts **libraries)
{
    times_asked++;
    *libraries = gpu_libraries;
    return PM_COUNT(gpu_libraries);
}

START_TEST(a_gpu_is_judged_on_all_operations_or_not_at_all)
{
    static const char *const lines[] = {LARGE,
                                        "gemm type=f32 m=8 n=8 k=8",
                                        "getrf type=f32 n=8",
                                        "getrf type=f64 n=900",
                                        "fft type=f32 n=8",
                                        "fft type=f32 n=9000"};
    const pm_device vendor = {.backend = &(pm_backend){.libraries = list_gpu_libraries}, .platform = "Maker"};
    use_empty_folders();
    save_percent(&vendor, LARGE, 900);
    times_asked = 0;
    ck_assert_int_eq(stored_percent(&vendor, NULL), 0);
    ck_assert_int_eq(times_asked, 0);
    for (int i = 0; i < PM_COUNT(lines); i++) {
        ck_assert_int_eq(stored_percent(&vendor, NULL), 0);
        save_percent(&vendor, lines[i], i % 2 ? 80 : 180);
    }
    ck_assert_int_eq(stored_percent(&vendor, NULL), 120);
    strcpy(gpu_libraries[1].version, "2.1");
    ck_assert_int_eq(stored_percent(&vendor, NULL), 0);
    strcpy(gpu_libraries[1].version, "2.0");
    save_percent(&vendor, LARGE, 90000);
    save_percent(&vendor, lines[5], 20);
    ck_assert_int_eq(stored_percent(&vendor, NULL), 0);
}
END_TEST

START_TEST(an_entry_serves_what_its_reach_says)
{
    static const struct {
        const char *tuned, *reach, *problem;
        bool served;
    } cases[] = {
        {LARGE, "itself", LARGE, true},
        {LARGE, "forced=yes", LARGE, true},
        {LARGE, "itself", "gemm type=f32 m=1024 n=1024 k=1025", false},
        {LARGE, "sizes=75%..150%", "gemm type=f32 m=768 n=1536 k=1000", true},
        {LARGE, "sizes=75%..150%", "gemm type=f32 m=767 n=1536 k=1000", false},
        {LARGE, "sizes=50%..150%", "gemm type=f32 m=600 n=600 k=600", false},
        {LARGE, "sizes=50%..150%", LARGE " batch=2", false},
        {LARGE, "sizes=50%..150%", LARGE " transa=t", false},
        {LARGE, "transposed=yes", LARGE " transa=c", true},
        {LARGE, "transposed=yes", LARGE " transb=t", false},
        {"gemm type=f32 m=900 n=1 k=900 layout=row", "itself", "gemm type=f32 m=900 n=1 k=900 transa=t", true},
        {"trsm type=f32 m=90 n=70 side=right", "itself", "trsm type=f32 m=70 n=90 layout=row triangle=upper", true},
        {"getrf type=f32 n=8 batch=40", "batch=25%..100%", "getrf type=f32 n=8 batch=10", true},
        {"getrf type=f32 n=8 batch=40", "batch=25%..100%", "getrf type=f32 n=8 batch=41", false},
        {"getrs type=f32 n=80", "sizes=50%..150%", "getrs type=f32 n=80 lower=70", false},
        {"fft type=f32 kind=r2c n=8x8", "sizes=50%..150% transposed=yes", "fft type=f32 kind=c2r n=12x4", true},
        {"fft type=f32 n=8x8", "sizes=50%..150%", "fft type=f32 n=2x32", false},
        {"fft type=f32 n=8 batch=4", "sizes=50%..150%", "fft type=f32 n=8 batch=4 idist=9", false},
        {"fft type=f32 n=8 batch=4 idist=9", "itself", "fft type=f32 n=8 batch=4 idist=9", true},
    };
    for (int i = 0; i < PM_COUNT(cases); i++) {
        char text[128], printed[128] = "";
        pm_reach reach;
        snprintf(text, sizeof text, "serves %s", cases[i].reach);
        ASSERT_OK(pm_reach_parse(text, &reach));
        FILE *const stream = fmemopen(printed, sizeof printed, "w");
        pm_reach_print(stream, &reach);
        fclose(stream);
        ck_assert_str_eq(printed + strlen("serves "), cases[i].reach);
        const pm_problem tuned = test_problem("%s", cases[i].tuned), problem = test_problem("%s", cases[i].problem);
        ck_assert_msg(pm_reach_serves(&reach, &tuned, &problem) == cases[i].served, "case %d", i);
    }
    pm_reach reach;
    ASSERT_INVALID(pm_reach_parse((char[]){"serves sizes=50..150"}, &reach), "such as 50%..150%");
    ASSERT_INVALID(pm_reach_parse((char[]){"serves sizes=120%..150%"}, &reach), "the start of a range");
    ASSERT_INVALID(pm_reach_parse((char[]){"serves size=50%..150%"}, &reach), "the nearest is 'sizes'");
    ASSERT_INVALID(pm_reach_parse((char[]){"serves sizes=50%..150% sizes=1%..100%"}, &reach), "given twice");
    ASSERT_INVALID(pm_reach_parse((char[]){""}, &reach), "must start with 'serves'");
}
END_TEST

static void save_group(int group, pm_reach reach)
{
    char text[64];
    pm_tuning_entry entry = {.problem = test_problem(LARGE), .reach = reach};
    snprintf(text, sizeof text, "basic.plain GROUP=%d", group);
    ASSERT_OK(pm_choice_parse(text, pm_variants(PM_GEMM), &entry.choice));
    ASSERT_OK(pm_tuning_save(PM_SOURCE_USER, &gpu, &entry, 1));
}

START_TEST(a_forced_familys_entry_serves_only_that_family)
{
    pm_reach forced = PM_REACH_ITSELF;
    forced.forced = true;
    use_empty_folders();
    save_group(4, forced);
    assert_lookup(&gpu, LARGE, PM_FAMILY_ANY, PM_SOURCE_DEFAULT, "");
    assert_lookup(&gpu, LARGE, PM_FAMILY_BASIC, PM_SOURCE_USER, "GROUP=4");
    save_group(16, PM_REACH_ITSELF);
    save_group(32, forced);
    assert_lookup(&gpu, LARGE, PM_FAMILY_ANY, PM_SOURCE_USER, "GROUP=16");
    assert_lookup(&gpu, LARGE, PM_FAMILY_BASIC, PM_SOURCE_USER, "GROUP=32");
}
END_TEST

START_TEST(a_new_entry_leaves_other_sizes_as_they_were)
{
    static const char near[] = "gemm type=f32 m=1500 n=1024 k=1024", far[] = "gemm type=f32 m=9000 n=1024 k=1024";
    pm_reach wider = PM_REACH_ITSELF;
    wider.sizes.high = 150;
    use_empty_folders();
    save_group(4, PM_REACH_ITSELF);
    assert_lookup(&gpu, near, PM_FAMILY_ANY, PM_SOURCE_DEFAULT, "");
    save_group(16, (pm_reach){.limited = false});
    assert_lookup(&gpu, LARGE, PM_FAMILY_ANY, PM_SOURCE_USER, "GROUP=16");
    save_group(32, wider);
    save_group(64, PM_REACH_ITSELF);
    assert_lookup(&gpu, LARGE, PM_FAMILY_ANY, PM_SOURCE_USER, "GROUP=64");
    assert_lookup(&gpu, near, PM_FAMILY_ANY, PM_SOURCE_USER, "GROUP=32");
    assert_lookup(&gpu, far, PM_FAMILY_ANY, PM_SOURCE_USER, "GROUP=16");
    save_group(64, wider);
    pm_tuning_file file;
    ASSERT_OK(pm_tuning_collect(&gpu, &file));
    ck_assert_uint_eq(file.entries.count, 2);
    pm_tuning_file_free(&file);
}
END_TEST

START_TEST(profiles_are_sound_and_say_their_origin)
{
    ck_assert_ptr_nonnull(pm_embedded_profiles[0].name);
    for (const pm_embedded_file *profile = pm_embedded_profiles; profile->name; profile++) {
        pm_tuning_file file;
        ASSERT_OK(pm_tuning_file_parse(profile->name, (const char *)profile->text, strlen((const char *)profile->text),
                                       pm_variants, &file));
        ck_assert_msg(file.bad_lines == 0 && file.entries.count > 0, "%s", profile->name);
        ck_assert_msg(strncmp(file.origin, "measured on ", 12) == 0 || strncmp(file.origin, "estimated", 9) == 0, "%s",
                      profile->name);
        pm_tuning_file_free(&file);
    }
}
END_TEST

START_TEST(lookup_goes_user_system_profile_defaults)
{
    pm_device branded = gpu;
    strcpy(branded.name, "Adreno Fixture");
    use_empty_folders();
    assert_lookup(&gpu, LARGE, PM_FAMILY_ANY, PM_SOURCE_DEFAULT, "");
    assert_lookup(&branded, LARGE, PM_FAMILY_ANY, PM_SOURCE_PROFILE, "gpu.direct");
    store_text(PM_SOURCE_SYSTEM, HEADING LARGE " -> gpu.direct GROUP=32\n");
    assert_lookup(&branded, LARGE, PM_FAMILY_ANY, PM_SOURCE_SYSTEM, "GROUP=32");
    store_text(PM_SOURCE_USER, HEADING "gemm type=f32 m=900 n=900 k=900 -> basic.plain GROUP=4\ngemm type=f32 m=8000 "
                                       "n=8000 k=8000 -> basic.plain GROUP=16\n");
    assert_lookup(&branded, LARGE, PM_FAMILY_ANY, PM_SOURCE_USER, "GROUP=4");
    assert_lookup(&gpu, "gemm type=f32 m=4096 n=4096 k=4096", PM_FAMILY_ANY, PM_SOURCE_USER, "GROUP=16");
    assert_lookup(&gpu, LARGE, PM_FAMILY_GPU, PM_SOURCE_SYSTEM, "gpu.direct");
    assert_lookup(&gpu, "gemm type=f32 m=8 n=8 k=8", PM_FAMILY_ANY, PM_SOURCE_DEFAULT, "");
    assert_lookup(&gpu, "gemm type=f64 m=1024 n=1024 k=1024", PM_FAMILY_ANY, PM_SOURCE_DEFAULT, "");
}
END_TEST

START_TEST(entries_are_checked_against_the_device)
{
    use_empty_folders();
    store_text(PM_SOURCE_USER, HEADING LARGE " -> gpu.tiled TILE_M=256 TILE_N=256 ITEM_M=4 ITEM_N=4\n");
    assert_lookup(&gpu, LARGE, PM_FAMILY_ANY, PM_SOURCE_DEFAULT, "");
    store_text(PM_SOURCE_USER, HEADING "limits units=17\n" LARGE " -> gpu.direct\n");
    assert_lookup(&gpu, LARGE, PM_FAMILY_ANY, PM_SOURCE_DEFAULT, "");
    store_text(PM_SOURCE_USER, "\xEF\xBB\xBFPortmath-Tuning\t1\r\n\r\nGEMM k=1024 n=1024 m=1024 type=F32->GPU.Direct "
                               "group = 16 # mine\r\nDEVICE  fixture   gpu\r\n");
    assert_lookup(&gpu, LARGE, PM_FAMILY_ANY, PM_SOURCE_USER, "gpu.direct GROUP=16 ITEM_M=4");
}
END_TEST

static pm_tuning_entry basic_entry(int64_t n)
{
    const pm_problem problem = test_problem("gemm type=f32 m=1024 n=%d k=1024", (int)n);
    pm_tuning_entry entry = {.problem = problem};
    ASSERT_OK(pm_choice_parse((char[]){"basic.plain GROUP=32"}, pm_variants(PM_GEMM), &entry.choice));
    return entry;
}

START_TEST(saving_keeps_what_it_cannot_read)
{
    char path[PM_PATH_SIZE], *text = NULL;
    size_t size = 0;
    const pm_tuning_entry entry = basic_entry(1024);
    use_empty_folders();
    store_text(PM_SOURCE_USER, HEADING "# a note\n" LARGE " -> gpu.future WARP=3\n" LARGE " -> gpu.direct\n");
    assert_lookup(&gpu, LARGE, PM_FAMILY_ANY, PM_SOURCE_USER, "gpu.direct");
    ASSERT_OK(pm_tuning_save(PM_SOURCE_USER, &gpu, &entry, 1));
    ASSERT_OK(pm_tuning_path(PM_SOURCE_USER, &gpu, path));
    ASSERT_OK(pm_file_read(path, PM_TEXT_FILE_LIMIT, &text, &size));
    ck_assert_str_eq(text, HEADING "# a note\n" LARGE " -> gpu.future WARP=3\n" LARGE " -> basic.plain GROUP=32\n");
    free(text);
    store_text(PM_SOURCE_USER, "portmath-tuning 2\n");
    ASSERT_INVALID(pm_tuning_save(PM_SOURCE_USER, &gpu, &entry, 1), "later version");
}
END_TEST

START_TEST(writers_at_once_lose_nothing)
{
    enum { WRITERS = 4, EACH = 10 };
    pm_tuning_entry entries[WRITERS * EACH];
    for (int i = 0; i < PM_COUNT(entries); i++)
        entries[i] = basic_entry(1000 + i);
    use_empty_folders();
    for (int writer = 0; writer < WRITERS; writer++)
        if (fork() == 0) {
            for (int i = 0; i < EACH; i++)
                pm_tuning_save(PM_SOURCE_USER, &gpu, &entries[writer * EACH + i], 1);
            _exit(0);
        }
    while (wait(NULL) > 0)
        ;
    pm_tuning_file file;
    ASSERT_OK(pm_tuning_collect(&gpu, &file));
    ck_assert_uint_eq(file.entries.count, PM_COUNT(entries));
    pm_tuning_file_free(&file);
}
END_TEST

static bool has_valid_defaults(const pm_device *device, const pm_problem *problem, pm_family family)
{
    for (const pm_variant *const *v = pm_variants(problem->operation); *v; v++) {
        const pm_choice choice = pm_choice_default(*v, device, problem);
        if ((*v)->family == family && (!(*v)->suits || (*v)->suits(device, problem)) &&
            !pm_choice_fault(&choice, device, problem))
            return true;
    }
    return false;
}

static void assert_gpu_takes_all_sizes(const pm_device *device, const char *operation, const char *type)
{
    for (int m = 1; m < 20000; m += m / 4 + 1)
        for (int n = 1; n < 3000; n += n / 2 + 1) {
            const pm_problem problem = test_problem("%s type=%s m=%d n=%d", operation, type, m, n);
            ck_assert_msg(has_valid_defaults(device, &problem, PM_FAMILY_GPU), "%s with groups of %d",
                          pm_problem_format(&problem).text, (int)device->max_group);
        }
}

/* A shape that fell between two gpu variants would be left to a basic one, which is far slower. */
START_TEST(no_shape_falls_between_the_gpu_variants)
{
    static const char *const operations[] = {"geqrf", "getrf", "trsm"};
    static const char *const types[] = {"f32", "f64", "cf32", "cf64"};
    for (int i = 0; i < 6; i++) {
        pm_device device = gpu;
        device.kind = i % 2 ? PORTMATH_DEVICE_INTEGRATED_GPU : PORTMATH_DEVICE_DISCRETE_GPU;
        device.max_group = 64 << (i / 2 * 2);
        for (int o = 0; o < PM_COUNT(operations); o++)
            for (int t = 0; t < PM_COUNT(types); t++)
                assert_gpu_takes_all_sizes(&device, operations[o], types[t]);
    }
}
END_TEST

START_TEST(every_device_has_valid_defaults_in_its_family)
{
    static const int64_t groups[] = {1, 16, 48, 288, 1024}, locals[] = {1024, 4096, 32768, 65536};
    pm_workload tasks = {0};
    ASSERT_OK(pm_standard_tasks(&gpu, &tasks));
    ck_assert_uint_gt(tasks.count, 60);
    for (int i = 0; i < 2 * PM_COUNT(groups) * PM_COUNT(locals); i++) {
        pm_device device = gpu;
        device.kind = i % 2 ? PORTMATH_DEVICE_INTEGRATED_GPU : PORTMATH_DEVICE_DISCRETE_GPU;
        device.max_group = groups[i / 2 % PM_COUNT(groups)];
        device.local_bytes = locals[i / 2 / PM_COUNT(groups)];
        for (size_t t = 0; t < tasks.count; t++) {
            const pm_problem *const p = &tasks.items[t];
            ck_assert_msg(has_valid_defaults(&device, p, PM_FAMILY_CPU) &&
                              has_valid_defaults(&device, p, PM_FAMILY_BASIC) &&
                              (has_valid_defaults(&device, p, PM_FAMILY_GPU) || device.max_group < 16 ||
                               device.local_bytes < 4096),
                          "%s with groups of %d and %d bytes", pm_problem_format(p).text, (int)device.max_group,
                          (int)device.local_bytes);
        }
    }
    free(tasks.items);
}
END_TEST

int main(void)
{
    const test_entry tests[] = {HOST_TEST(format_1_loads_whole),
                                HOST_TEST(comparisons_stand_beside_choices_and_hold_for_one_version),
                                HOST_TEST(a_comparison_speaks_only_for_sizes_that_get_its_parameters),
                                HOST_TEST(a_gpu_is_judged_on_all_operations_or_not_at_all),
                                HOST_TEST(an_entry_serves_what_its_reach_says),
                                HOST_TEST(a_forced_familys_entry_serves_only_that_family),
                                HOST_TEST(a_new_entry_leaves_other_sizes_as_they_were),
                                HOST_TEST(profiles_are_sound_and_say_their_origin),
                                HOST_TEST(lookup_goes_user_system_profile_defaults),
                                HOST_TEST(entries_are_checked_against_the_device),
                                HOST_TEST(saving_keeps_what_it_cannot_read),
                                HOST_TEST(writers_at_once_lose_nothing),
                                HOST_TEST(no_shape_falls_between_the_gpu_variants),
                                HOST_TEST(every_device_has_valid_defaults_in_its_family)};
    return test_main(tests, PM_COUNT(tests));
}
