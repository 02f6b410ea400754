# Describes a machine with one CPU and one gfx1100, in the files that the kernel driver would show
# under /sys/class/kfd/kfd/topology. With a second GPU, ROCm 7.2 fails an assertion in
# model_set_mmio_page before it calls the model.

# write_properties(FOLDER [NAME VALUE]...)
function(write_properties folder)
  string(REGEX REPLACE "([^;]+);([^;]+);?" "\\1 \\2\n" lines "${ARGN}")
  file(WRITE "${folder}/properties" "${lines}")
endfunction()

function(write_topology topology)
  file(WRITE "${topology}/generation_id" "1\n")
  file(WRITE "${topology}/system_properties" "platform_oem 0\nplatform_id 0\nplatform_rev 0\n")
  set(link type 2 weight 20 max_bandwidth 32000 flags 1)

  set(cpu "${topology}/nodes/0")
  file(WRITE "${cpu}/gpu_id" "0\n")
  write_properties("${cpu}" cpu_cores_count 1 mem_banks_count 1 io_links_count 1)
  write_properties("${cpu}/mem_banks/0" heap_type 0 size_in_bytes 8589934592)
  write_properties("${cpu}/io_links/0" ${link} node_from 0 node_to 1)

  set(gpu "${topology}/nodes/1")
  set(first_simd 2147487744)
  file(WRITE "${gpu}/gpu_id" "2\n")
  write_properties("${gpu}" gfx_target_version 110000 vendor_id 4098 device_id 29772 family_id 145
    location_id 256 drm_render_minor 128 unique_id 1 capability 8832
    simd_count 8 simd_id_base ${first_simd} simd_per_cu 2 cu_per_simd_array 2 array_count 2
    simd_arrays_per_engine 2 num_xcc 1 wave_front_size 32 max_waves_per_simd 16 lds_size_in_kb 64
    max_slots_scratch_cu 32 max_engine_clk_fcompute 2400 fw_version 2140 sdma_fw_version 20
    num_cp_queues 8 num_sdma_engines 2 num_sdma_queues_per_engine 6
    mem_banks_count 1 caches_count 2 io_links_count 1)
  write_properties("${gpu}/mem_banks/0" heap_type 1 size_in_bytes 4294967296 width 384)
  write_properties("${gpu}/io_links/0" ${link} node_from 1 node_to 0)
  # The runtime reads nothing after sibling_map.
  set(cache size 32 cache_line_size 128 type 9 processor_id_low ${first_simd} sibling_map 1,0,0,0)
  write_properties("${gpu}/caches/0" level 1 ${cache})
  write_properties("${gpu}/caches/1" level 2 ${cache})
endfunction()
