// Preloaded into measuring processes to find the peak of live heap bytes during one call. It sits
// under malloc, so it sees C and C++ alike, and does nothing outside that call. glibc only.
#include <errno.h>
#include <malloc.h>
#include <stdbool.h>
#include <stdint.h>

// NOLINTBEGIN(bugprone-reserved-identifier): glibc's own names for the functions wrapped here
void* __libc_malloc(size_t size);
void* __libc_calloc(size_t count, size_t size);
void* __libc_realloc(void* block, size_t size);
void* __libc_memalign(size_t alignment, size_t size);
void __libc_free(void* block);
// NOLINTEND(bugprone-reserved-identifier)

static const size_t page_bytes = 4096;
static bool counting;
static int64_t live;
static int64_t peak;

void pairbench_heap_start(void) {
  live = peak = 0;
  counting = true;
}

int64_t pairbench_heap_stop(void) {
  counting = false;
  return peak;
}

static int64_t counted_size(void* block) {
  return counting ? (int64_t)malloc_usable_size(block) : 0;
}

static void* track(void* block) {
  live += counted_size(block);
  if (live > peak) peak = live;
  return block;
}

void* malloc(size_t size) { return track(__libc_malloc(size)); }
void* calloc(size_t count, size_t size) { return track(__libc_calloc(count, size)); }

// glibc leaves up to `alignment` unused bytes on a mapped block, by the luck of its address.
// Shrinking it to its size gives them back, and never moves it.
void* memalign(size_t alignment, size_t size) {
  void* block = __libc_memalign(alignment, size);
  const bool has_slack = counted_size(block) > 0 && malloc_usable_size(block) > size + page_bytes;
  return track(has_slack && size != 0 ? __libc_realloc(block, size) : block);
}

void* aligned_alloc(size_t alignment, size_t size) { return memalign(alignment, size); }

int posix_memalign(void** out, size_t alignment, size_t size) {
  if (alignment < sizeof(void*) || (alignment & (alignment - 1)) != 0) return EINVAL;
  void* block = memalign(alignment, size);
  if (block == NULL) return ENOMEM;
  *out = block;
  return 0;
}

void* realloc(void* block, size_t size) {
  const int64_t before = counted_size(block);
  void* moved = __libc_realloc(block, size);
  if (moved != NULL || size == 0) live -= before;
  return track(moved);
}

void free(void* block) {
  live -= counted_size(block);
  __libc_free(block);
}
