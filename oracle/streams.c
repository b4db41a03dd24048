/* Standard input, output and error. A case in the search has a queue of lines for each statement that reads, and so
   gets a fitting line whichever way it goes; the order in which they were taken then gives its standard input. */

#define MAX_LINES 400
#define MAX_SHOWN 65536

typedef struct {
  uint32_t statement, expects_end, count, taken;
  reader first, next;
} line_queue;

static struct {
  bytes text;
  int owes_newline, within_line, has_ended;
  uint32_t queue_count, lines_allowed, line_count;
  line_queue *queues;
} input;

static struct {
  /* The statement that read each line. */
  uint32_t readers[MAX_LINES];
  /* Each operand that was displayed: the statement, the operand's index, and where it starts and ends. */
  uint32_t shown[MAX_SHOWN][4];
  size_t sizes[2];
  unsigned char text[2][MAX_OUTPUT];
} *streams;

static void take_input(reader *from) {
  input.text = take_bytes(from);
  input.lines_allowed = take(from);
  input.queue_count = take(from);
  input.queues = malloc(input.queue_count * sizeof(line_queue));
  for (line_queue *queue = input.queues; queue < input.queues + input.queue_count; queue++) {
    queue->statement = take(from);
    queue->expects_end = take(from);
    queue->count = **from;
    queue->taken = 0;
    queue->first = *from + 1;
    skip_list(from);
  }
}

static void next_line(void) {
  for (uint32_t index = 0; index < input.queue_count && !input.has_ended; index++) {
    line_queue *queue = &input.queues[index];
    if (queue->statement != shared->statement || queue->count == 0) continue;
    if (input.line_count == input.lines_allowed || (queue->expects_end && queue->taken == queue->count)) break;
    if (input.line_count == MAX_LINES) end_run(END_STARVED, "");
    if (queue->taken++ % queue->count == 0) queue->next = queue->first;
    input.text = take_bytes(&queue->next);
    input.owes_newline = 1;
    return;
  }
  input.has_ended = 1;
}

static ssize_t read_input(void *unused, char *into, size_t room) {
  if (input.text.size == 0 && !input.owes_newline) next_line();
  size_t size = input.text.size < room ? input.text.size : room;
  const unsigned char *line_end = memchr(input.text.data, '\n', size);
  if (line_end) size = line_end + 1 - input.text.data;
  memcpy(into, input.text.data, size);
  input.text.data += size, input.text.size -= size;
  if (input.owes_newline && size < room) into[size++] = '\n', input.owes_newline = 0;
  if (size == 0 && !run.starved_at) run.starved_at = shared->statement;
  if (size > 0 && !input.within_line && input.line_count < MAX_LINES) streams->readers[input.line_count++] = shared->statement;
  input.within_line = size > 0 && into[size - 1] != '\n';
  return size;
}

static ssize_t write_output(void *which, const char *data, size_t size) {
  size_t *used = &streams->sizes[(size_t)which];
  if (*used + size > MAX_OUTPUT) {
    if (run.running) end_run(END_FLOOD, "");
    return size;
  }
  memcpy(streams->text[(size_t)which] + *used, data, size);
  *used += size;
  return size;
}

static FILE *own_stream(size_t which, const char *mode) {
  FILE *stream = fopencookie((void *)which, mode, (cookie_io_functions_t){read_input, write_output});
  setvbuf(stream, malloc(512), _IOFBF, 512);
  __fsetlocking(stream, FSETLOCKING_BYCALLER);
  return stream;
}

/* Outside the accelerator, output goes to real files, where that of child processes arrives too. */
static void prepare_streams(void) {
  streams = reserve(sizeof *streams, MAP_PRIVATE);
  stdin = own_stream(0, "r");
  if (program.accelerated) stdout = own_stream(0, "w"), stderr = own_stream(1, "w");
  dup2(open("/dev/null", O_RDONLY), 0);
  for (int fd = 1; fd <= 2; fd++) {
    dup2(memfd_create("output", MFD_CLOEXEC), fd);
    fcntl(fd, F_SETFL, O_APPEND);
  }
}

static uint32_t shown_count;

static uint32_t output_position(void) {
  return __fpending(stdout) + (program.accelerated ? streams->sizes[0] : (size_t)lseek(1, 0, SEEK_END));
}

void parity_display(int device, int ends_line, int count, ...) {
  va_list operands;
  va_start(operands, count);
  for (int index = 0; index < count; index++) {
    uint32_t *shown = device == 0 && batch.wants & WANT_SHOWN && shown_count < MAX_SHOWN ? streams->shown[shown_count++] : NULL;
    if (shown) shown[0] = shared->statement, shown[1] = index, shown[2] = output_position();
    int is_last = index == count - 1;
    cob_display(device, ends_line && is_last, 1, va_arg(operands, cob_field *));
    if (shown) shown[3] = output_position() - (ends_line && is_last);
  }
  va_end(operands);
}

static void put_shown(void) {
  put(shown_count);
  memcpy(put_space(shown_count * 16), streams->shown, shown_count * 16);
}

static void put_output(int fd) {
  if (program.accelerated) return put_bytes(streams->text[fd - 1], streams->sizes[fd - 1]);
  off_t size = lseek(fd, 0, SEEK_END);
  put(size);
  if (size > 0 && pread(fd, put_space(size), size, 0) != size) fail("reading the output");
}

static void clear_output(void) {
  if (program.accelerated) streams->sizes[0] = streams->sizes[1] = 0;
  else if (ftruncate(1, 0) || ftruncate(2, 0)) fail("clearing the output");
}

static void put_lines_taken(void) {
  put(input.line_count);
  memcpy(put_space(input.line_count * 4), streams->readers, input.line_count * 4);
}
