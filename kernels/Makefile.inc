kernel_files = \
	checks/lanes.cl \
	checks/matrix_units.cl \
	common/element.cl \
	common/integers.cl \
	common/lanes.cl \
	common/matrix.cl \
	common/matrix_units.cl \
	common/vector.cl \
	fft/basic_lines.cl \
	fft/butterflies.cl \
	fft/cpu_lines.cl \
	fft/gpu_lines.cl \
	fft/gpu_registers.cl \
	fft/line.cl \
	fft/pass.cl \
	fft/point.cl \
	fft/points.cl \
	fft/scalar_io.cl \
	fft/stages.cl \
	gemm/basic.cl \
	gemm/combine.cl \
	gemm/cpu_direct.cl \
	gemm/cpu_load.cl \
	gemm/cpu_pack.cl \
	gemm/cpu_packed.cl \
	gemm/cpu_thin.cl \
	gemm/cpu_tile.cl \
	gemm/gpu_direct.cl \
	gemm/gpu_matrix.cl \
	gemm/gpu_order.cl \
	gemm/gpu_packs.cl \
	gemm/gpu_thin.cl \
	gemm/gpu_tiled.cl \
	gemm/product.cl \
	limits/arithmetic.cl \
	limits/bandwidth.cl \
	lu/bandwidths.cl \
	lu/basic_panel.cl \
	lu/basic_solve.cl \
	lu/basic_swap.cl \
	lu/copy.cl \
	lu/cpu_cached.cl \
	lu/cpu_lanes.cl \
	lu/cpu_lookahead.cl \
	lu/cpu_panel.cl \
	lu/cpu_solve.cl \
	lu/cpu_strip.cl \
	lu/cpu_trsm.cl \
	lu/factoring.cl \
	lu/gpu_block.cl \
	lu/gpu_group.cl \
	lu/gpu_lookahead.cl \
	lu/gpu_panel.cl \
	lu/gpu_registers.cl \
	lu/gpu_rows.cl \
	lu/gpu_solve.cl \
	lu/gpu_swap.cl \
	lu/gpu_trsm.cl \
	lu/gpu_trsm_rows.cl \
	lu/solving.cl \
	lu/swapping.cl

EXTRA_DIST += $(addprefix kernels/,$(kernel_files))
CLEANFILES += embedded_kernels.c

embedded_kernels.c: $(addprefix $(srcdir)/kernels/,$(kernel_files)) Makefile
	$(AM_V_GEN)$(SHELL) $(srcdir)/build-aux/embed.sh pm_embedded_kernels $(srcdir)/kernels $(kernel_files) > $@.tmp && mv $@.tmp $@
