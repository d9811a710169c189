/* Records a server's moves, casts and hits as JSON Lines, for hitgrid to audit and show. This one header is
 * all of it: C99 or C++, with no library but the system's threads (-pthread). See docs/recordings.md.
 *
 * A call copies its event into a fixed buffer and returns. It never waits, allocates or calls the system; a
 * thread of the recorder's own writes the text. What does not fit is dropped, counted and marked in the
 * recording. Any thread may record, so long as no two record the same agent or wall at once. Every function
 * accepts a null recorder and then does nothing. Times are seconds on one clock that does not go back. */
#ifndef HITGRID_RECORDER_H
#define HITGRID_RECORDER_H

#if defined(__linux__) && defined(__STRICT_ANSI__) && !defined(_POSIX_C_SOURCE)
#define _POSIX_C_SOURCE 200809L
#endif

#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <windows.h>
#else
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>
#ifndef SIG_SETMASK
#error "Compile with -pthread, or include this header before the system's."
#endif
#endif

/* ---- The interface ---- */

typedef struct hitgrid_recorder hitgrid_recorder;

/* A column of the tables and its value. Text is UTF-8, and is copied during the call. */
typedef struct hitgrid_field {
  const char* name;
  const char* text;
  double number;
  uint64_t id;
  char type;
} hitgrid_field;

static inline hitgrid_field hitgrid_number_field(const char* name, double number);
/* Also for whole numbers such as `layers`, `mask` and `limit`. */
static inline hitgrid_field hitgrid_id_field(const char* name, uint64_t id);
static inline hitgrid_field hitgrid_text_field(const char* name, const char* text);

/* Zero it and fill in what you need: 0 is always the default. */
typedef struct hitgrid_recorder_options {
  /* A file, which is replaced; a named pipe; or "-" for standard output. Null makes a flight recorder, which
   * writes nothing until `hitgrid_recorder_save`. */
  const char* path;
  /* Your conventions, such as "angles" and "motion". */
  const hitgrid_field* header;
  size_t header_count;
  double keep_seconds;   /* How far back `hitgrid_recorder_save` reaches, if `text_bytes` holds that. 30. */
  double repeat_seconds; /* How often the header and all agents are written again. 2. */
  double tick;       /* Seconds between two moves of a walking agent. By default, each step of the clock. */
  size_t max_events; /* The buffer between the game and the recorder's thread, 48 bytes each. 131,072. */
  size_t max_agents; /* Agents and doors that exist at once. 16,384. */
  size_t text_bytes; /* Text that waits for a slow reader, or is kept. 16 MiB, or 512 for each agent. */
  int one_thread;    /* Nonzero promises that no two calls overlap, which makes each cheaper. */
} hitgrid_recorder_options;

typedef struct hitgrid_recorder_status {
  uint64_t dropped; /* Events, so far. */
  uint64_t waiting; /* Places of the buffer that are in use. */
  uint64_t saved;   /* Files that `hitgrid_recorder_save` has finished. */
  int error;        /* The system's number for the last write or save that failed, or 0. */
} hitgrid_recorder_status;

/* Null, with `errno` set, if the file cannot be opened or memory is short. A named pipe may have no reader
 * yet. */
static inline hitgrid_recorder* hitgrid_recorder_open(const hitgrid_recorder_options* options);
/* Writes what is left, giving up on a reader that takes nothing for a second, and frees the recorder. No
 * other call may overlap it. */
static inline hitgrid_recorder_status hitgrid_recorder_close(hitgrid_recorder* recorder);
static inline hitgrid_recorder_status hitgrid_recorder_status_of(hitgrid_recorder* recorder);
/* Asks for the last `keep_seconds` to be written to a file. 0 if the buffer had no room for the request. */
static inline int hitgrid_recorder_save(hitgrid_recorder* recorder, const char* path);

/* The agent is here now. */
static inline void hitgrid_record_move(hitgrid_recorder* recorder, double time, uint64_t id, double x,
                                       double y);
static inline void hitgrid_record_move_3d(hitgrid_recorder* recorder, double time, uint64_t id, double x,
                                          double y, double elevation);
/* A move that also sets fields such as `body`, `layers`, `map`, `name` and `team`. They hold until set again.
 * An agent's fields may take 208 bytes: 4 each, and their names and values. */
static inline void hitgrid_record_agent(hitgrid_recorder* recorder, double time, uint64_t id, double x,
                                        double y, const hitgrid_field* fields, size_t count);
/* A teleport: the agent appeared here without walking. */
static inline void hitgrid_record_jump(hitgrid_recorder* recorder, double time, uint64_t id, double x,
                                       double y);
/* A death or a logout. The next move brings the agent back. */
static inline void hitgrid_record_gone(hitgrid_recorder* recorder, double time, uint64_t id);
/* `fields` are the other columns of a cast: `skill` or `shape` and its sizes, `facing`, `caster`, `rewind`.
 */
static inline void hitgrid_record_cast(hitgrid_recorder* recorder, double time, uint64_t id, double x,
                                       double y, const hitgrid_field* fields, size_t count);
static inline void hitgrid_record_hit(hitgrid_recorder* recorder, uint64_t cast, uint64_t agent);
/* The server left the agent out for a reason of its own, such as "immune". */
static inline void hitgrid_record_spared(hitgrid_recorder* recorder, uint64_t cast, uint64_t agent,
                                         const char* reason);
/* A door opened or closed. `id` is that of a wall in the file of walls. */
static inline void hitgrid_record_wall(hitgrid_recorder* recorder, double time, uint64_t id, int is_open);
static inline void hitgrid_record_note(hitgrid_recorder* recorder, double time, const char* text);
/* Only tells the time, for a server on which whole ticks pass without an event. */
static inline void hitgrid_record_tick(hitgrid_recorder* recorder, double time);

/* ---- The rest is private. First, what differs between systems. ---- */

#if defined(__GNUC__) || defined(__clang__)
#define HGR_COLD static __attribute__((noinline, unused))
static inline uint64_t hgr_load(uint64_t* at) { return __atomic_load_n(at, __ATOMIC_SEQ_CST); }
static inline void hgr_store(uint64_t* at, uint64_t value) { __atomic_store_n(at, value, __ATOMIC_RELEASE); }
static inline void hgr_add(uint64_t* at, uint64_t value) { __atomic_fetch_add(at, value, __ATOMIC_SEQ_CST); }
static inline int hgr_swap(uint64_t* at, uint64_t from, uint64_t to) {
  return __atomic_compare_exchange_n(at, &from, to, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
}
static inline void hgr_prefetch(const void* at) { __builtin_prefetch(at, 1); }
#else
#define HGR_COLD static __declspec(noinline)
static inline uint64_t hgr_load(uint64_t* at) { return (uint64_t)ReadAcquire64((volatile LONG64*)at); }
static inline void hgr_store(uint64_t* at, uint64_t value) {
  WriteRelease64((volatile LONG64*)at, (LONG64)value);
}
static inline void hgr_add(uint64_t* at, uint64_t value) {
  InterlockedAdd64((volatile LONG64*)at, (LONG64)value);
}
static inline int hgr_swap(uint64_t* at, uint64_t from, uint64_t to) {
  return InterlockedCompareExchange64((volatile LONG64*)at, (LONG64)to, (LONG64)from) == (LONG64)from;
}
static inline void hgr_prefetch(const void* at) { PreFetchCacheLine(PF_TEMPORAL_LEVEL_1, at); }
#endif

typedef struct hgr_file {
  int is_open, is_ours, is_pipe, error;
#ifdef _WIN32
  HANDLE handle;
#else
  int handle;
#endif
} hgr_file;

HGR_COLD void hgr_run(hitgrid_recorder* r);

#ifdef _WIN32
typedef HANDLE hgr_thread;
static inline DWORD WINAPI hgr_thread_main(void* r) {
  hgr_run((hitgrid_recorder*)r);
  return 0;
}
static inline int hgr_start(hgr_thread* thread, hitgrid_recorder* r) {
  *thread = CreateThread(NULL, 0, hgr_thread_main, r, 0, NULL);
  return *thread ? 0 : EAGAIN;
}
static inline void hgr_join(hgr_thread thread) {
  WaitForSingleObject(thread, INFINITE);
  CloseHandle(thread);
}
/* For a millisecond. Sleep(1) takes up to 16, in which a pipe would carry only its 4 KB. */
static inline void hgr_sleep(const hgr_file* awaited) {
  const DWORD high_resolution = 2;
  const HANDLE timer = CreateWaitableTimerExW(NULL, NULL, high_resolution, TIMER_ALL_ACCESS);
  LARGE_INTEGER due;
  (void)awaited;
  due.QuadPart = -10000;
  if (timer && SetWaitableTimer(timer, &due, 0, NULL, NULL, FALSE)) {
    WaitForSingleObject(timer, INFINITE);
  } else {
    Sleep(1);
  }
  if (timer) CloseHandle(timer);
}
static inline void hgr_close_file(hgr_file* file) {
  if (file->is_open && file->is_ours) CloseHandle(file->handle);
  file->is_open = 0;
}
/* Returns an `errno`, or 0 if the file is open or is a pipe that has no reader yet. */
static inline int hgr_open_file(hgr_file* file, const char* path) {
  wchar_t wide[1024];
  DWORD no_wait = PIPE_NOWAIT;
  const int named_pipe = strncmp(path, "\\\\.\\pipe\\", 9) == 0;
  if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, 1024)) {
    file->error = ERROR_FILENAME_EXCED_RANGE;
    return ENAMETOOLONG;
  }
  file->is_ours = strcmp(path, "-") != 0;
  file->handle = file->is_ours ? CreateFileW(wide, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE, NULL,
                                             named_pipe ? OPEN_EXISTING : CREATE_ALWAYS, 0, NULL)
                               : GetStdHandle(STD_OUTPUT_HANDLE);
  file->is_open = file->handle != INVALID_HANDLE_VALUE;
  if (!file->is_open) {
    file->error = (int)GetLastError();
    return named_pipe ? 0 : file->error == ERROR_PATH_NOT_FOUND ? ENOENT : EACCES;
  }
  file->is_pipe = GetFileType(file->handle) == FILE_TYPE_PIPE;
  if (file->is_pipe) SetNamedPipeHandleState(file->handle, &no_wait, NULL, NULL);
  return 0;
}
/* The bytes taken without waiting for a reader, or -1. */
static inline long hgr_write_some(hgr_file* file, const char* text, size_t size) {
  DWORD taken = 0;
  const size_t most = file->is_pipe ? 1024 : 1 << 20; /* A pipe takes all or nothing. */
  if (WriteFile(file->handle, text, (DWORD)(size < most ? size : most), &taken, NULL)) return (long)taken;
  file->error = (int)GetLastError();
  return -1;
}
#else
typedef pthread_t hgr_thread;
static inline void* hgr_thread_main(void* r) {
  hgr_run((hitgrid_recorder*)r);
  return NULL;
}
/* The thread blocks every signal, so a closed pipe or a limit on file size only makes its write fail. */
static inline int hgr_start(hgr_thread* thread, hitgrid_recorder* r) {
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  const int error = pthread_create(thread, NULL, hgr_thread_main, r);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  return error;
}
static inline void hgr_join(hgr_thread thread) { pthread_join(thread, NULL); }
/* For a millisecond, or until the file, if one is given, can take more. */
static inline void hgr_sleep(const hgr_file* awaited) {
  struct pollfd wanted = {awaited ? awaited->handle : -1, POLLOUT, 0};
  poll(&wanted, 1, 1);
}
static inline void hgr_close_file(hgr_file* file) {
  if (file->is_open && file->is_ours) close(file->handle);
  file->is_open = 0;
}
static inline int hgr_open_file(hgr_file* file, const char* path) {
  struct stat about;
  file->is_ours = strcmp(path, "-") != 0;
  /* O_APPEND lets a tool that rotates logs cut the file short. */
  file->handle = file->is_ours ? open(path, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_NONBLOCK, 0666) : 1;
  file->is_open = file->handle >= 0;
  if (!file->is_open) {
    file->error = errno;
    return errno == ENXIO ? 0 : errno;
  }
  if (file->is_ours) fcntl(file->handle, F_SETFD, FD_CLOEXEC);
#ifdef F_SETNOSIGPIPE
  fcntl(file->handle, F_SETNOSIGPIPE, 1);
#endif
  file->is_pipe = fstat(file->handle, &about) != 0 || !S_ISREG(about.st_mode);
  return 0;
}
static inline long hgr_write_some(hgr_file* file, const char* text, size_t size) {
  /* Standard output is shared, so it is left blocking. A pipe that polls as ready takes PIPE_BUF at once. */
#ifdef __linux__
  const size_t most = file->is_ours || !file->is_pipe ? 1 << 20 : 4096;
#else
  const size_t most = file->is_ours || !file->is_pipe ? 1 << 20 : 512;
#endif
  struct pollfd wanted = {file->handle, POLLOUT, 0};
  if (file->is_pipe && poll(&wanted, 1, 0) <= 0) return 0;
  const long taken = (long)write(file->handle, text, size < most ? size : most);
  if (taken >= 0) return taken;
  if (errno == EAGAIN || errno == EINTR) return 0;
  file->error = errno;
  return -1;
}
#endif

/* ---- The game's side ----
 *
 * Events go into a ring of slots, in the order in which their threads advanced `head`. When the ring is full
 * it closes until the recorder's thread has emptied it. Meanwhile the last state of each agent and door goes
 * to an overflow table, so that the recorder can still write them all again truly. */

enum { HGR_MOVE, HGR_MOVE_3D, HGR_JUMP, HGR_GONE, HGR_WALL, HGR_CAST, HGR_HIT, HGR_NOTE, HGR_TICK, HGR_SAVE };
enum {
  HGR_CLOSED = 1, /* The low bits of `head`; the position is above them. */
  HGR_TABLE = 2,  /* Which overflow table is in use. */
  HGR_AGENT_BYTES = 208,
  HGR_EVENT_BYTES = 32768,
  HGR_LINE_BYTES = 10 * HGR_EVENT_BYTES, /* A field of 4 + n packed bytes gives at most 10 (4 + n) of text. */
  HGR_SYNCS = 256
};

/* Packed fields follow it, in the next slots or past the ring's end. Each is a type, the length of its name,
 * two bytes of the length of its value, the name and the value. */
typedef struct hgr_event {
  uint64_t tag; /* Written last: position + 1, then 8 bits of kind and 16 of the fields' size. */
  double time;
  uint64_t id, other;
  double x, y;
} hgr_event;

/* The last state of an agent or a door. */
typedef struct hgr_agent {
  uint64_t use; /* In an overflow table: 0 free, 1 being claimed, 2 taken. */
  uint64_t id;
  double time, x, y, elevation;
  uint16_t size;
  char is_wall, is_open, is_placed, is_gone, jumped, has_elevation;
  char fields[HGR_AGENT_BYTES];
} hgr_agent;

struct hitgrid_recorder {
  hgr_event* ring;
  uint64_t ring_mask, table_mask;
  hgr_agent* overflow[2];
  hitgrid_recorder_options options;
  char apart[64]; /* What different threads write lies on different cache lines. */
  uint64_t head;
  char apart_2[64];
  uint64_t limit; /* The position up to which slots are free. */
  char apart_3[64];
  uint64_t overflow_users[2], overflowed[2], forgot, dropped, saved, error, stop;
  char apart_4[64];
  /* The rest belongs to the recorder's thread. */
  hgr_thread thread;
  hgr_file file;
  char *path, *header, *line, *text;
  size_t header_size, line_size, agent_count, gone_count;
  hgr_agent* agents;
  uint32_t* index;   /* By hash: a place in `agents` plus 1, or 0. */
  uint64_t tail;     /* The next slot to read. */
  uint64_t made;     /* Bytes of text so far; `text` is a ring of the last of them. */
  uint64_t written;  /* Of those. */
  uint64_t lost;     /* Events that the next `lost` line must count. No text is made while there are any. */
  uint64_t sync_end; /* `made` after all agents were last written. */
  uint64_t sync_count;
  uint64_t sync_starts[HGR_SYNCS];
  double sync_times[HGR_SYNCS];
  double now, before, synced_at; /* The clock's last two values, and the time of the last sync. */
  int has_time, told_forgot, retry_in;
};

static inline hitgrid_field hgr_field(const char* name, char type, const char* text, double number,
                                      uint64_t id) {
  const hitgrid_field field = {name, text, number, id, type};
  return field;
}
static inline hitgrid_field hitgrid_number_field(const char* name, double number) {
  return hgr_field(name, 'n', NULL, number, 0);
}
static inline hitgrid_field hitgrid_id_field(const char* name, uint64_t id) {
  return hgr_field(name, 'i', NULL, 0, id);
}
static inline hitgrid_field hitgrid_text_field(const char* name, const char* text) {
  return hgr_field(name, 't', text ? text : "", 0, 0);
}

/* Returns the size, and only measures if `to` is null. */
static inline size_t hgr_pack(char* to, const hitgrid_field* fields, size_t count) {
  size_t size = 0;
  for (size_t i = 0; i < count; ++i) {
    const hitgrid_field* field = &fields[i];
    const size_t name = strlen(field->name) & 255, value = field->type == 't' ? strlen(field->text) : 8;
    const void* source = field->type == 't'   ? (const void*)field->text
                         : field->type == 'n' ? (const void*)&field->number
                                              : (const void*)&field->id;
    if (to) {
      const char lead[4] = {field->type, (char)name, (char)(value & 255), (char)(value >> 8)};
      memcpy(to + size, lead, 4);
      memcpy(to + size + 4, field->name, name);
      memcpy(to + size + 4 + name, source, value);
    }
    size += 4 + name + value;
  }
  return size;
}

static inline size_t hgr_name_size(const char* field) { return (unsigned char)field[1]; }
static inline size_t hgr_value_size(const char* field) {
  return (unsigned char)field[2] + 256 * (size_t)(unsigned char)field[3];
}
static inline size_t hgr_field_size(const char* field) {
  return 4 + hgr_name_size(field) + hgr_value_size(field);
}
static inline uint64_t hgr_slots(size_t size) {
  return 1 + (size + sizeof(hgr_event) - 1) / sizeof(hgr_event);
}
static inline uint64_t hgr_hash(uint64_t id) { return (id ^ id >> 32) * UINT64_C(0x9E3779B97F4A7C15) >> 32; }

/* Each new field replaces the one of its name. Returns 0 if one did not fit. */
static inline int hgr_merge(hgr_agent* agent, const char* fields, size_t size) {
  int fits = 1;
  for (const char* field = fields; field < fields + size; field += hgr_field_size(field)) {
    char *old = agent->fields, *end = old + agent->size;
    while (old < end && (old[1] != field[1] || memcmp(old + 4, field + 4, hgr_name_size(field)) != 0))
      old += hgr_field_size(old);
    const size_t old_size = old < end ? hgr_field_size(old) : 0, new_size = hgr_field_size(field);
    if (agent->size - old_size + new_size > HGR_AGENT_BYTES) {
      fits = 0;
      continue;
    }
    memmove(old + new_size, old + old_size, (size_t)(end - old) - old_size);
    memcpy(old, field, new_size);
    agent->size = (uint16_t)(agent->size - old_size + new_size);
  }
  return fits;
}

static inline void hgr_update(hgr_agent* agent, int kind, const hgr_event* event) {
  agent->time = event->time;
  agent->is_gone = kind == HGR_GONE;
  agent->is_open = kind == HGR_WALL && event->other != 0;
  if (kind > HGR_JUMP) return;
  agent->x = event->x;
  agent->y = event->y;
  agent->is_placed = 1;
  if (kind != HGR_MOVE_3D) return;
  memcpy(&agent->elevation, &event->other, 8);
  agent->has_elevation = 1;
}

/* Null if the table is too full. */
static inline hgr_agent* hgr_overflow_entry(hitgrid_recorder* r, int table, uint64_t id, char is_wall) {
  for (uint64_t probe = 0; probe < 64; ++probe) {
    hgr_agent* agent = &r->overflow[table][(hgr_hash(id) + probe) & r->table_mask];
    const uint64_t use = hgr_load(&agent->use);
    if (use == 2 && agent->id == id && agent->is_wall == is_wall) return agent;
    if (use != 0 || !hgr_swap(&agent->use, 0, 1)) continue;
    agent->id = id;
    agent->is_wall = is_wall;
    hgr_store(&agent->use, 2);
    return agent;
  }
  return NULL;
}

/* Closes the ring and drops the event. Returns 0 if the ring changed first, so that it is worth trying again.
 */
HGR_COLD int hgr_drop(hitgrid_recorder* r, uint64_t head, int kind, double time, uint64_t id, uint64_t other,
                      double x, double y, const hitgrid_field* fields, size_t count) {
  if (!(head & HGR_CLOSED) && !hgr_swap(&r->head, head, head | HGR_CLOSED)) return 0;
  const int table = (head & HGR_TABLE) != 0;
  hgr_add(&r->overflow_users[table], 1);
  const int closed = hgr_load(&r->head) == (head | HGR_CLOSED);
  if (closed && kind <= HGR_WALL) {
    hgr_agent* agent = hgr_overflow_entry(r, table, id, kind == HGR_WALL);
    const hgr_event event = {0, time, id, other, x, y};
    char packed[HGR_AGENT_BYTES];
    if (agent) hgr_update(agent, kind, &event);
    if (!agent || hgr_pack(NULL, fields, count) > sizeof packed ||
        !hgr_merge(agent, packed, hgr_pack(packed, fields, count)))
      hgr_store(&r->forgot, 1);
  }
  if (closed) hgr_add(&r->overflowed[table], 1);
  hgr_add(&r->overflow_users[table], UINT64_MAX);
  return closed;
}

static inline int hgr_push(hitgrid_recorder* r, int kind, double time, uint64_t id, uint64_t other, double x,
                           double y, const hitgrid_field* fields, size_t count) {
  if (!r) return 0;
  const size_t size = hgr_pack(NULL, fields, count);
  const uint64_t slots = hgr_slots(size);
  uint64_t head;
  for (;;) {
    head = hgr_load(&r->head);
    if ((head & HGR_CLOSED) || (head >> 2) + slots > hgr_load(&r->limit) || size > HGR_EVENT_BYTES) {
      if (hgr_drop(r, head, kind, time, id, other, x, y, fields, count)) return 0;
    } else if (r->options.one_thread) {
      hgr_store(&r->head, head + 4 * slots);
      break;
    } else if (hgr_swap(&r->head, head, head + 4 * slots)) {
      break;
    }
  }
  hgr_event* event = &r->ring[head >> 2 & r->ring_mask];
  hgr_prefetch(event + 32);
  event->time = time;
  event->id = id;
  event->other = other;
  event->x = x;
  event->y = y;
  hgr_pack((char*)(event + 1), fields, count);
  hgr_store(&event->tag, ((head >> 2) + 1) << 24 | (uint64_t)kind << 16 | size);
  return 1;
}

static inline void hitgrid_record_move(hitgrid_recorder* recorder, double time, uint64_t id, double x,
                                       double y) {
  hgr_push(recorder, HGR_MOVE, time, id, 0, x, y, NULL, 0);
}
static inline void hitgrid_record_move_3d(hitgrid_recorder* recorder, double time, uint64_t id, double x,
                                          double y, double elevation) {
  uint64_t bits;
  memcpy(&bits, &elevation, 8);
  hgr_push(recorder, HGR_MOVE_3D, time, id, bits, x, y, NULL, 0);
}
static inline void hitgrid_record_agent(hitgrid_recorder* recorder, double time, uint64_t id, double x,
                                        double y, const hitgrid_field* fields, size_t count) {
  hgr_push(recorder, HGR_MOVE, time, id, 0, x, y, fields, count);
}
static inline void hitgrid_record_jump(hitgrid_recorder* recorder, double time, uint64_t id, double x,
                                       double y) {
  hgr_push(recorder, HGR_JUMP, time, id, 0, x, y, NULL, 0);
}
static inline void hitgrid_record_gone(hitgrid_recorder* recorder, double time, uint64_t id) {
  hgr_push(recorder, HGR_GONE, time, id, 0, 0, 0, NULL, 0);
}
static inline void hitgrid_record_cast(hitgrid_recorder* recorder, double time, uint64_t id, double x,
                                       double y, const hitgrid_field* fields, size_t count) {
  hgr_push(recorder, HGR_CAST, time, id, 0, x, y, fields, count);
}
static inline void hitgrid_record_hit(hitgrid_recorder* recorder, uint64_t cast, uint64_t agent) {
  hgr_push(recorder, HGR_HIT, 0, cast, agent, 0, 0, NULL, 0);
}
static inline void hitgrid_record_spared(hitgrid_recorder* recorder, uint64_t cast, uint64_t agent,
                                         const char* reason) {
  const hitgrid_field field = hitgrid_text_field("spared", reason && *reason ? reason : "spared");
  hgr_push(recorder, HGR_HIT, 0, cast, agent, 0, 0, &field, 1);
}
static inline void hitgrid_record_wall(hitgrid_recorder* recorder, double time, uint64_t id, int is_open) {
  hgr_push(recorder, HGR_WALL, time, id, is_open != 0, 0, 0, NULL, 0);
}
static inline void hitgrid_record_note(hitgrid_recorder* recorder, double time, const char* text) {
  const hitgrid_field field = hitgrid_text_field("text", text);
  hgr_push(recorder, HGR_NOTE, time, 0, 0, 0, 0, &field, 1);
}
static inline void hitgrid_record_tick(hitgrid_recorder* recorder, double time) {
  hgr_push(recorder, HGR_TICK, time, 0, 0, 0, 0, NULL, 0);
}
static inline int hitgrid_recorder_save(hitgrid_recorder* recorder, const char* path) {
  const hitgrid_field field = hitgrid_text_field("", path);
  return hgr_push(recorder, HGR_SAVE, 0, 0, 0, 0, 0, &field, 1);
}

/* ---- The recorder's thread: text ---- */

static inline void hgr_put_bytes(hitgrid_recorder* r, const char* text, size_t size) {
  memcpy(r->line + r->line_size, text, size);
  r->line_size += size;
}
static inline void hgr_put(hitgrid_recorder* r, const char* text) { hgr_put_bytes(r, text, strlen(text)); }

/* `value` over 10 to the `decimals`, without zeros at the end of a fraction. */
static inline void hgr_put_decimal(hitgrid_recorder* r, uint64_t value, int decimals) {
  char digits[24];
  size_t first = sizeof digits;
  for (; decimals > 0 && value % 10 == 0; --decimals) value /= 10;
  do {
    digits[--first] = (char)('0' + value % 10);
    value /= 10;
    if (--decimals == 0) digits[--first] = '.';
  } while (value != 0 || decimals >= 0);
  hgr_put_bytes(r, digits + first, sizeof digits - first);
}

/* In quotes where a reader that keeps numbers as doubles would round it. */
static inline void hgr_put_id(hitgrid_recorder* r, const char* lead, uint64_t id) {
  hgr_put(r, lead);
  if (id >> 53) hgr_put(r, "\"");
  hgr_put_decimal(r, id, 0);
  if (id >> 53) hgr_put(r, "\"");
}

/* Reads back as the same double, in any locale. */
static inline void hgr_put_number(hitgrid_recorder* r, const char* lead, double value) {
  static const volatile double million = 1e6; /* So that -ffast-math keeps the division. */
  const double size = value < 0 ? -value : value;
  char text[48];
  uint64_t bits;
  memcpy(&bits, &value, 8);
  hgr_put(r, lead);
  if ((bits >> 52 & 2047) == 2047) { /* JSON has no such number. The reader names the line. */
    hgr_put(r, bits << 12 ? "\"nan\"" : "\"inf\"");
    return;
  }
  /* Below 2^53 both operands are exact, so the quotient is the double nearest to the decimal. */
  const uint64_t millionths = size < 9e9 ? (uint64_t)(size * 1e6 + 0.5) : 0;
  if ((double)millionths / million == size) {
    if (value < 0) hgr_put(r, "-");
    hgr_put_decimal(r, millionths, 6);
    return;
  }
  snprintf(text, sizeof text, "%.17g", value);
  for (const char* at = text; *at; ++at) {
    const int plain = (*at >= '0' && *at <= '9') || *at == '-' || *at == '+' || *at == 'e';
    if (plain || r->line[r->line_size - 1] != '.') r->line[r->line_size++] = plain ? *at : '.';
  }
}

/* The length of the character that starts there, or 0 if it is not UTF-8. */
static inline size_t hgr_character_size(const unsigned char* at, size_t left) {
  const size_t size = at[0] < 0x80   ? 1
                      : at[0] < 0xC2 ? 0
                      : at[0] < 0xE0 ? 2
                      : at[0] < 0xF0 ? 3
                      : at[0] < 0xF5 ? 4
                                     : 0;
  if (size < 2 || size > left) return size == 1;
  for (size_t i = 1; i < size; ++i) {
    if ((at[i] & 0xC0) != 0x80) return 0;
  }
  const int low = at[0] == 0xE0 ? 0xA0 : at[0] == 0xF0 ? 0x90 : 0x80;
  const int high = at[0] == 0xED ? 0x9F : at[0] == 0xF4 ? 0x8F : 0xBF;
  return at[1] >= low && at[1] <= high ? size : 0;
}

/* A byte that is not UTF-8 is written as Latin-1, so that the line stays JSON. */
static inline void hgr_put_string(hitgrid_recorder* r, const char* text, size_t size) {
  hgr_put(r, "\"");
  for (size_t i = 0; i < size;) {
    const unsigned char* at = (const unsigned char*)text + i;
    const size_t length = *at < 0x20 || *at == '"' || *at == '\\' ? 0 : hgr_character_size(at, size - i);
    const char escape[6] = {'\\', 'u', '0', '0', "0123456789abcdef"[*at >> 4], "0123456789abcdef"[*at & 15]};
    hgr_put_bytes(r, length ? text + i : escape, length ? length : 6);
    i += length ? length : 1;
  }
  hgr_put(r, "\"");
}

static inline void hgr_put_fields(hitgrid_recorder* r, const char* fields, size_t size) {
  for (const char* field = fields; field < fields + size; field += hgr_field_size(field)) {
    const char* value = field + 4 + hgr_name_size(field);
    double number;
    uint64_t id;
    hgr_put(r, ",");
    hgr_put_string(r, field + 4, hgr_name_size(field));
    if (field[0] == 't') {
      hgr_put(r, ":");
      hgr_put_string(r, value, hgr_value_size(field));
    } else if (field[0] == 'n') {
      memcpy(&number, value, 8);
      hgr_put_number(r, ":", number);
    } else {
      memcpy(&id, value, 8);
      hgr_put_id(r, ":", id);
    }
  }
}

/* Moves the line into the ring of text, unless that has no room. */
static inline void hgr_end_line(hitgrid_recorder* r) {
  hgr_put(r, "}\n");
  const size_t size = r->line_size, room = r->options.text_bytes, at = (size_t)(r->made % room);
  const size_t first = size < room - at ? size : room - at;
  r->line_size = 0;
  if (r->lost) return;
  if (r->path && r->made + size - r->written > room) {
    r->lost = 1;
    hgr_add(&r->dropped, 1);
    return;
  }
  memcpy(r->text + at, r->line, first);
  memcpy(r->text, r->line + first, size - first);
  r->made += size;
}

static inline void hgr_write_agent(hitgrid_recorder* r, const hgr_agent* agent, int with_fields) {
  if (r->lost) return;
  hgr_put_number(
      r, agent->is_wall ? "{\"type\":\"wall\",\"time\":" : "{\"type\":\"agent\",\"time\":", agent->time);
  hgr_put_id(r, ",\"id\":", agent->id);
  if (agent->is_wall) {
    hgr_put(r, agent->is_open ? ",\"open\":true" : ",\"open\":false");
  } else {
    hgr_put_number(r, ",\"x\":", agent->x);
    hgr_put_number(r, ",\"y\":", agent->y);
    if (with_fields) hgr_put_fields(r, agent->fields, agent->size);
    if (agent->has_elevation) hgr_put_number(r, ",\"elevation\":", agent->elevation);
    hgr_put(r, agent->is_gone ? ",\"mark\":\"gone\"" : agent->jumped ? ",\"mark\":\"jump\"" : "");
  }
  hgr_end_line(r);
}

/* The bytes that the file took of the text from `from` on, or -1. */
static inline long hgr_write_text(hitgrid_recorder* r, hgr_file* file, uint64_t from) {
  const size_t at = (size_t)(from % r->options.text_bytes), to_end = r->options.text_bytes - at;
  const long taken =
      hgr_write_some(file, r->text + at, r->made - from < to_end ? (size_t)(r->made - from) : to_end);
  if (taken < 0) hgr_store(&r->error, (uint64_t)file->error);
  return taken;
}

/* ---- The recorder's thread: agents ---- */

static inline uint32_t* hgr_index_entry(hitgrid_recorder* r, uint64_t id, char is_wall) {
  for (uint64_t at = hgr_hash(id);; ++at) {
    uint32_t* entry = &r->index[at & r->table_mask];
    if (!*entry || (r->agents[*entry - 1].id == id && r->agents[*entry - 1].is_wall == is_wall)) return entry;
  }
}

/* Those that are gone keep their fields, as they do for a reader, until their room is needed. */
static inline void hgr_forget_the_gone(hitgrid_recorder* r) {
  const size_t count = r->agent_count;
  memset(r->index, 0, (size_t)(r->table_mask + 1) * sizeof *r->index);
  r->agent_count = r->gone_count = 0;
  for (size_t i = 0; i < count; ++i) {
    if (r->agents[i].is_gone) continue;
    uint32_t* entry = hgr_index_entry(r, r->agents[i].id, r->agents[i].is_wall);
    r->agents[r->agent_count] = r->agents[i];
    *entry = (uint32_t)++r->agent_count;
  }
}

/* Past `max_agents` it gives a spare entry, which remembers nothing. */
static inline hgr_agent* hgr_find(hitgrid_recorder* r, uint64_t id, char is_wall) {
  const uint32_t known = *hgr_index_entry(r, id, is_wall);
  if (known) return &r->agents[known - 1];
  if (r->agent_count == r->options.max_agents && r->gone_count > 0) hgr_forget_the_gone(r);
  hgr_agent* agent = &r->agents[r->agent_count];
  memset(agent, 0, sizeof *agent);
  agent->id = id;
  agent->is_wall = is_wall;
  if (r->agent_count == r->options.max_agents) {
    hgr_store(&r->forgot, 1);
  } else {
    *hgr_index_entry(r, id, is_wall) = (uint32_t)++r->agent_count;
  }
  return agent;
}

/* If the agent has stood still, moves its time up to the tick before `time` and returns 1. */
static inline int hgr_catch_up(const hitgrid_recorder* r, hgr_agent* agent, double time) {
  const double step = time - r->before, tick = r->options.tick;
  const double usual = tick > 0 ? tick : step < 0.25 ? step : 0.25;
  if (agent->is_wall || step <= 0 || time - agent->time <= (tick > 0 ? 1.5 * tick : usual)) return 0;
  agent->time =
      step >= 0.5 * usual && step <= 1.5 * usual && agent->time < r->before ? r->before : time - usual;
  agent->jumped = 0;
  return 1;
}

static inline void hgr_take_agent(hitgrid_recorder* r, int kind, const hgr_event* event, const char* fields,
                                  size_t size) {
  hgr_agent* agent = hgr_find(r, event->id, kind == HGR_WALL);
  const int is_there = agent->is_placed && !agent->is_gone;
  if (is_there && kind < HGR_JUMP && hgr_catch_up(r, agent, event->time)) hgr_write_agent(r, agent, 0);
  /* Of an agent's lines at one time the last counts, so that one must carry the mark. */
  agent->jumped = kind == HGR_JUMP || (agent->time == event->time && (agent->jumped || agent->is_gone));
  r->gone_count -= (size_t)agent->is_gone;
  hgr_update(agent, kind, event);
  if (agent != &r->agents[r->options.max_agents]) r->gone_count += (size_t)agent->is_gone;
  if (size > 0 && !hgr_merge(agent, fields, size)) hgr_store(&r->forgot, 1);
  if (kind == HGR_GONE && !agent->is_placed) {
    hgr_put_number(r, "{\"type\":\"agent\",\"time\":", event->time);
    hgr_put_id(r, ",\"id\":", event->id);
    hgr_put(r, ",\"mark\":\"gone\"");
    hgr_end_line(r);
  } else {
    hgr_write_agent(r, agent, size > 0 || !is_there);
  }
}

static inline void hgr_write_header(hitgrid_recorder* r) {
  /* The list must span `keep_seconds`, however often this runs. */
  const double last = r->sync_times[(r->sync_count + HGR_SYNCS - 1) % HGR_SYNCS];
  const uint64_t last_start = r->sync_starts[(r->sync_count + HGR_SYNCS - 1) % HGR_SYNCS];
  if (r->sync_count < 2 || r->now - last >= 2 * r->options.keep_seconds / (double)HGR_SYNCS ||
      r->made - last_start > r->options.text_bytes / 4) {
    r->sync_starts[r->sync_count % HGR_SYNCS] = r->made;
    r->sync_times[r->sync_count++ % HGR_SYNCS] = r->now;
  }
  hgr_put(r, r->made ? "{\"type\":\"header\",\"format\":1,\"continued\":true"
                     : "{\"type\":\"header\",\"format\":1");
  hgr_put_fields(r, r->header, r->header_size);
  hgr_end_line(r);
}

/* Writes all that a reader needs who starts here. */
static inline void hgr_sync(hitgrid_recorder* r) {
  hgr_write_header(r);
  for (size_t i = 0; i < r->agent_count; ++i) {
    hgr_agent* agent = &r->agents[i];
    if (agent->is_gone) continue;
    hgr_catch_up(r, agent, r->now);
    hgr_write_agent(r, agent, 1);
  }
  if (!hgr_load(&r->forgot)) {
    hgr_put_number(r, "{\"type\":\"synced\",\"time\":", r->now);
    hgr_end_line(r);
  } else if (!r->told_forgot) {
    hgr_put_number(r, "{\"type\":\"note\",\"time\":", r->now);
    hgr_put(
        r,
        ",\"text\":\"the recorder cannot repeat all agents: raise max_agents, or give each fewer fields\"");
    hgr_end_line(r);
    r->told_forgot = !r->lost;
  }
  r->synced_at = r->now;
  r->sync_end = r->made;
}

/* Takes up the recording again once the reader has caught up. */
static inline void hgr_resume(hitgrid_recorder* r) {
  const uint64_t lost = r->lost;
  if (!lost || (r->path && r->made - r->written > r->options.text_bytes / 8)) return;
  r->lost = 0;
  hgr_put_number(r, "{\"type\":\"lost\",\"time\":", r->now);
  hgr_put_id(r, ",\"count\":", lost);
  hgr_end_line(r);
  hgr_sync(r);
}

static inline void hgr_set_clock(hitgrid_recorder* r, double time, int may_sync) {
  if (!r->has_time) r->now = r->before = r->synced_at = r->sync_times[0] = time;
  r->has_time = 1;
  if (!(time > r->now)) return;
  const int due =
      r->now - r->synced_at >= r->options.repeat_seconds || r->made - r->sync_end > r->options.text_bytes / 4;
  if (due && may_sync && !r->lost) hgr_sync(r); /* Between two ticks. */
  r->before = r->now;
  r->now = time;
}

/* From the latest header that is old enough, or else the oldest that is left. */
static inline void hgr_save(hitgrid_recorder* r, const char* path, size_t size) {
  uint64_t from = r->made;
  for (uint64_t sync = r->sync_count; sync-- > 0 && r->sync_count - sync <= HGR_SYNCS;) {
    if (r->made - r->sync_starts[sync % HGR_SYNCS] > r->options.text_bytes) break;
    from = r->sync_starts[sync % HGR_SYNCS];
    if (r->now - r->sync_times[sync % HGR_SYNCS] >= r->options.keep_seconds) break;
  }
  hgr_file file;
  memset(&file, 0, sizeof file);
  memcpy(r->line, path, size);
  r->line[size] = 0;
  hgr_open_file(&file, r->line);
  if (!file.is_open) hgr_store(&r->error, (uint64_t)file.error);
  for (int waits = 0; file.is_open && from < r->made && waits < 1000;) {
    const long taken = hgr_write_text(r, &file, from);
    if (taken < 0) break;
    from += (uint64_t)taken;
    if (taken == 0 && ++waits) hgr_sleep(&file);
  }
  const int whole = file.is_open && from == r->made;
  hgr_close_file(&file);
  if (whole) hgr_add(&r->saved, 1);
}

static inline void hgr_take(hitgrid_recorder* r, int kind, const hgr_event* event, size_t size) {
  const char* fields = (const char*)(event + 1);
  if (kind != HGR_HIT && kind != HGR_SAVE) hgr_set_clock(r, event->time, 1);
  if (r->lost && kind < HGR_TICK) {
    ++r->lost;
    hgr_add(&r->dropped, 1);
  }
  if (kind <= HGR_WALL) hgr_take_agent(r, kind, event, fields, size);
  if (kind == HGR_SAVE) hgr_save(r, fields + 4, size - 4);
  if (kind <= HGR_WALL || kind >= HGR_TICK || r->lost) return;
  if (kind == HGR_CAST) {
    hgr_put_number(r, "{\"type\":\"cast\",\"time\":", event->time);
    hgr_put_id(r, ",\"id\":", event->id);
    hgr_put_number(r, ",\"x\":", event->x);
    hgr_put_number(r, ",\"y\":", event->y);
  } else if (kind == HGR_HIT) {
    hgr_put_id(r, "{\"type\":\"hit\",\"cast\":", event->id);
    hgr_put_id(r, ",\"agent\":", event->other);
  } else {
    hgr_put_number(r, "{\"type\":\"note\",\"time\":", event->time);
  }
  hgr_put_fields(r, fields, size);
  if (kind == HGR_CAST) hgr_put(r, ",\"needs_header\":true");
  hgr_end_line(r);
}

/* Opens the ring again once it is empty, and takes in what the dropped events left in the overflow table. */
static inline void hgr_reopen_ring(hitgrid_recorder* r) {
  const uint64_t head = hgr_load(&r->head);
  const int table = (head & HGR_TABLE) != 0;
  if (!(head & HGR_CLOSED) || head >> 2 != r->tail) return;
  hgr_swap(&r->head, head, head ^ (HGR_CLOSED | HGR_TABLE));
  while (hgr_load(&r->overflow_users[table])) hgr_sleep(NULL);
  const uint64_t dropped = hgr_load(&r->overflowed[table]);
  if (!dropped) return;
  hgr_store(&r->overflowed[table], 0);
  hgr_add(&r->dropped, dropped);
  r->lost += dropped;
  for (uint64_t i = 0; i <= r->table_mask; ++i) {
    hgr_agent* last = &r->overflow[table][i];
    if (!last->use) continue;
    hgr_event event = {0, last->time, last->id, (uint64_t)last->is_open, last->x, last->y};
    if (last->has_elevation) memcpy(&event.other, &last->elevation, 8);
    const int kind = last->is_wall ? HGR_WALL : last->has_elevation ? HGR_MOVE_3D : HGR_MOVE;
    hgr_set_clock(r, last->time, 0);
    if (last->is_wall || last->is_placed) hgr_take_agent(r, kind, &event, last->fields, last->size);
    if (last->is_gone) hgr_take_agent(r, HGR_GONE, &event, "", 0);
    memset(last, 0, sizeof *last);
  }
}

/* Returns whether it read any. */
static inline int hgr_read_ring(hitgrid_recorder* r) {
  int count = 0;
  for (; count < 1024; ++count) {
    hgr_event* event = &r->ring[r->tail & r->ring_mask];
    const uint64_t tag = hgr_load(&event->tag), slots = hgr_slots((size_t)(tag & 65535));
    if ((tag ^ (r->tail + 1) << 24) >> 24) break;
    hgr_take(r, (int)(tag >> 16 & 255), event, (size_t)(tag & 65535));
    for (uint64_t i = 1; i < slots; ++i) event[i].tag = 0; /* Or a field could pass for a tag. */
    r->tail += slots;
  }
  if (count > 0) hgr_store(&r->limit, r->tail + r->ring_mask + 1);
  return count > 0;
}

/* Returns whether the file took any. After a failure it waits a while, then goes on where it stopped. */
static inline int hgr_flush(hitgrid_recorder* r) {
  const uint64_t before = r->written;
  if (!r->path || (r->retry_in > 0 && --r->retry_in > 0)) return 0;
  if (!r->file.is_open && (hgr_open_file(&r->file, r->path) != 0 || !r->file.is_open)) r->retry_in = 100;
  while (r->file.is_open && r->written < r->made) {
    const long taken = hgr_write_text(r, &r->file, r->written);
    if (taken < 0) r->retry_in = 100;
    if (taken < 0 && r->file.is_pipe && r->file.is_ours) hgr_close_file(&r->file); /* For the next reader. */
    if (taken <= 0) break;
    r->written += (uint64_t)taken;
  }
  return r->written != before;
}

HGR_COLD void hgr_run(hitgrid_recorder* r) {
  hgr_write_header(r);
  for (int waits = 0; waits < 1000;) {
    const int stopping = hgr_load(&r->stop) != 0;
    const int took = hgr_read_ring(r);
    hgr_reopen_ring(r);
    hgr_resume(r);
    const int wrote = hgr_flush(r);
    if (wrote) waits = 0;
    if (took || wrote) continue;
    const int unwritten = r->path && r->written < r->made;
    if (stopping && (!unwritten || r->retry_in > 0)) break;
    waits += stopping;
    hgr_sleep(unwritten && r->retry_in == 0 ? &r->file : NULL);
  }
  for (; r->path && r->written < r->made; ++r->written) {
    if (r->text[r->written % r->options.text_bytes] == '\n') hgr_add(&r->dropped, 1);
  }
}

/* ---- Opening and closing ---- */

static inline void hgr_free(hitgrid_recorder* r) {
  void* blocks[] = {r->ring, r->overflow[0], r->overflow[1], r->agents, r->index,
                    r->text, r->line,        r->header,      r->path};
  hgr_close_file(&r->file);
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; ++i) free(blocks[i]);
  free(r);
}

static inline size_t hgr_power_of_two(size_t least) {
  size_t power = 1;
  while (power < least) power *= 2;
  return power;
}

/* Returns an `errno`, or 0. */
static inline int hgr_prepare(hitgrid_recorder* r) {
  hitgrid_recorder_options* options = &r->options;
  if (!(options->keep_seconds > 0)) options->keep_seconds = 30;
  if (!(options->repeat_seconds > 0)) options->repeat_seconds = 2;
  if (!options->max_events) options->max_events = 1 << 17;
  if (!options->max_agents) options->max_agents = 1 << 14;
  if (!options->text_bytes) options->text_bytes = 1 << 24;
  r->header_size = hgr_pack(NULL, options->header, options->header_count);
  if (options->max_events > 1 << 26 || options->max_agents > 1 << 22 || r->header_size > 4096) return EINVAL;
  if (options->text_bytes < 512 * options->max_agents + HGR_LINE_BYTES)
    options->text_bytes = 512 * options->max_agents + HGR_LINE_BYTES;
  const size_t slots = hgr_power_of_two(options->max_events),
               places = hgr_power_of_two(2 * options->max_agents);
  const size_t all_slots = slots + (size_t)hgr_slots(HGR_EVENT_BYTES);
  r->ring_mask = slots - 1;
  r->limit = slots;
  r->table_mask = places - 1;
  r->ring = (hgr_event*)calloc(all_slots, sizeof(hgr_event));
  r->overflow[0] = (hgr_agent*)calloc(places, sizeof(hgr_agent));
  r->overflow[1] = (hgr_agent*)calloc(places, sizeof(hgr_agent));
  r->agents = (hgr_agent*)calloc(options->max_agents + 1, sizeof(hgr_agent));
  r->index = (uint32_t*)calloc(places, sizeof(uint32_t));
  r->text = (char*)malloc(options->text_bytes);
  r->line = (char*)malloc(HGR_LINE_BYTES + 1024);
  r->header = (char*)malloc(r->header_size + 1);
  r->path = options->path ? (char*)malloc(strlen(options->path) + 1) : NULL;
  if (!r->ring || !r->overflow[0] || !r->overflow[1] || !r->agents || !r->index || !r->text || !r->line ||
      !r->header || (options->path && !r->path))
    return ENOMEM;
  /* The pages are touched now, so that the game takes no fault on them. */
  for (size_t i = 0; i < all_slots; i += 64) hgr_store(&r->ring[i].tag, 0);
  hgr_pack(r->header, options->header, options->header_count);
  if (!r->path) return 0;
  memcpy(r->path, options->path, strlen(options->path) + 1);
  return hgr_open_file(&r->file, r->path);
}

static inline hitgrid_recorder* hitgrid_recorder_open(const hitgrid_recorder_options* options) {
  hitgrid_recorder* r = (hitgrid_recorder*)calloc(1, sizeof *r);
  if (!r) return NULL;
  if (options) r->options = *options;
  int error = hgr_prepare(r);
  if (!error) error = hgr_start(&r->thread, r);
  if (!error) return r;
  hgr_free(r);
  errno = error;
  return NULL;
}

static inline hitgrid_recorder_status hitgrid_recorder_status_of(hitgrid_recorder* recorder) {
  hitgrid_recorder_status status = {0, 0, 0, 0};
  if (!recorder) return status;
  const uint64_t tail = hgr_load(&recorder->limit) - recorder->ring_mask - 1;
  status.waiting = (hgr_load(&recorder->head) >> 2) - tail;
  status.dropped = hgr_load(&recorder->dropped);
  status.dropped += hgr_load(&recorder->overflowed[0]) + hgr_load(&recorder->overflowed[1]);
  status.saved = hgr_load(&recorder->saved);
  status.error = (int)hgr_load(&recorder->error);
  return status;
}

static inline hitgrid_recorder_status hitgrid_recorder_close(hitgrid_recorder* recorder) {
  if (recorder) {
    hgr_store(&recorder->stop, 1);
    hgr_join(recorder->thread);
  }
  const hitgrid_recorder_status status = hitgrid_recorder_status_of(recorder);
  if (recorder) hgr_free(recorder);
  return status;
}

#undef HGR_COLD
#endif
