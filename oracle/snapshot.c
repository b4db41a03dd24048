/* The accelerator: all memory that a run can change is saved once, and copied back after each case. That is the
   writable data of the program, libcob and libc, and a heap of our own that stands in for malloc's. */

#define HEAP_SPACE ((size_t)256 << 20)
#define HEADER 16
#define SIZE_CLASSES 28
#define MAX_REGIONS 16

extern void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t);
extern void __libc_free(void *);

static unsigned char *heap, *heap_top;
static void *free_lists[SIZE_CLASSES];

static struct {
  int count;
  struct {
    void *live, *saved;
    size_t size;
  } regions[MAX_REGIONS];
} *snapshot;

static int in_heap(const void *block) { return heap && (size_t)((unsigned char *)block - heap) < HEAP_SPACE; }

static size_t *class_of(void *block) { return (size_t *)((unsigned char *)block - HEADER); }

void *malloc(size_t size) {
  if (!heap) return __libc_malloc(size);
  size_t class = size <= 32 ? 5 : 64 - __builtin_clzl(size - 1);
  if (class >= SIZE_CLASSES) return NULL;
  void *block = free_lists[class];
  if (block) {
    free_lists[class] = *(void **)block;
    return block;
  }
  if (heap_top + HEADER + ((size_t)1 << class) > heap + HEAP_SPACE) return NULL;
  block = heap_top + HEADER;
  heap_top += HEADER + ((size_t)1 << class);
  *class_of(block) = class;
  return block;
}

void free(void *block) {
  if (!heap) return __libc_free(block);
  if (!in_heap(block)) return;
  *(void **)block = free_lists[*class_of(block)];
  free_lists[*class_of(block)] = block;
}

void *calloc(size_t count, size_t size) {
  if (!heap) return __libc_calloc(count, size);
  void *block = malloc(count * size);
  return block ? memset(block, 0, count * size) : NULL;
}

void *realloc(void *block, size_t size) {
  if (!heap) return __libc_realloc(block, size);
  size_t held = in_heap(block) ? (size_t)1 << *class_of(block) : malloc_usable_size(block);
  if (in_heap(block) && size <= held) return block;
  void *larger = malloc(size);
  if (!larger) return NULL;
  if (block) memcpy(larger, block, held < size ? held : size);
  free(block);
  return larger;
}

static void use_own_heap(void) { heap_top = heap = reserve(HEAP_SPACE, MAP_PRIVATE); }

static void add_region(void *live, size_t size) {
  if (snapshot->count == MAX_REGIONS) fail("too many segments");
  snapshot->regions[snapshot->count++] = (typeof(snapshot->regions[0])){live, reserve(size, MAP_PRIVATE), size};
}

static int add_library(struct dl_phdr_info *library, size_t size, void *unused) {
  const char *name = library->dlpi_name;
  if (*name && !strstr(name, "/libcob.") && !strstr(name, "/libc.so")) return 0;
  const ElfW(Phdr) *first = library->dlpi_phdr, *last = first + library->dlpi_phnum;
  uintptr_t protected_end = 0;
  for (const ElfW(Phdr) *segment = first; segment < last; segment++) {
    if (segment->p_type == PT_GNU_RELRO) protected_end = segment->p_vaddr + segment->p_memsz;
  }
  for (const ElfW(Phdr) *segment = first; segment < last; segment++) {
    uintptr_t start = segment->p_vaddr > protected_end ? segment->p_vaddr : protected_end;
    uintptr_t end = segment->p_vaddr + segment->p_memsz;
    if (segment->p_type == PT_LOAD && segment->p_flags & PF_W && start < end) {
      add_region((void *)(library->dlpi_addr + start), end - start);
    }
  }
  return 0;
}

static void take_snapshot(void) {
  snapshot = reserve(sizeof *snapshot, MAP_PRIVATE);
  dl_iterate_phdr(add_library, NULL);
  add_region(heap, heap_top - heap);
  for (int index = 0; index < snapshot->count; index++) {
    memcpy(snapshot->regions[index].saved, snapshot->regions[index].live, snapshot->regions[index].size);
  }
}

static void restore_snapshot(void) {
  for (int index = 0; index < snapshot->count; index++) {
    memcpy(snapshot->regions[index].live, snapshot->regions[index].saved, snapshot->regions[index].size);
  }
}
