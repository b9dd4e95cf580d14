/* The limits that projects and play are held to. Each is refused by name. The VM's own are in its headers. */
#pragma once

enum {
    RN_FORMAT_VERSION = 1, /* Of project files. */
    RN_TICKS_PER_SECOND = 60,

    RN_MAX_FILE_BYTES = 32 << 20, /* Of a JSON or text file. */
    RN_MAX_NESTING = 200,
    RN_MAX_NODES = 100000,     /* In one graph. */
    RN_MAX_VALUE_DEPTH = 1000, /* Value nodes in a row. */
    RN_MAX_OBJECTS = 200000,
    RN_MAX_COMPONENTS = 256,  /* On one object. */
    RN_MAX_GROUPS = 64,       /* On one object. */
    RN_MAX_CONTACTS = 200000, /* Pairs of bodies that touch or nearly do. */
    RN_MAX_PLAYERS = 4,       /* At one machine. */
    RN_MAX_PADS = 8,
    RN_MAX_MEMBERS = 16,       /* Of a room on a network, counting its host. */
    RN_MAX_REQUEST_TEXT = 256, /* Bytes of a text that is given to a network action. */
    RN_MAX_REQUEST_VALUES = 8,
    RN_MAX_SOUND_SECONDS = 1200,
    RN_MAX_SAVE_BYTES = 4 << 20,
    RN_MAX_IMAGE_SIDE = 16384,
    RN_MAX_WAITING_RUNS = 200000,
    RN_MAX_QUEUED_EVENTS = 1000000,
    RN_MAX_VALUE_BYTES = 256 << 20,
    RN_DEFAULT_BUDGET = 50000000, /* Loop passes, calls and events in a tick. */
};

/* The length of a tick. */
#define RN_STEP_SECONDS (1.0 / RN_TICKS_PER_SECOND)
