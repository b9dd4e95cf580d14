/* What guests get from the host, over a line with 150 ms of delay and 10% of loss. */
#include "graph/project/template.h"
#include "runtime/audio/sounds.h"
#include "runtime/catalog.h"
#include "runtime/net/owners.h"
#include "runtime/playtest/tape.h"
#include "tests/network/party.h"
#include "tests/runtime/awkward.h"
#include "tests/runtime/pictures.h"
#include "tests/sound/tones.h"
#include "tests/support/rounds.h"

#include <linux/input-event-codes.h>

static Party *party_of(const char *const *files) {
    return party_new(package_build(files, NULL), 1);
}

static void assert_quiet(const Play *play) {
    if (play->problems->len > 0)
        g_error("%s", ((RnDiagnostic *)play->problems->pdata[0])->message);
}

static const char churn[] =
    "record Item { name: text, count: number }\n"
    "var bag: list<Item> = [] { shared: true }\n"
    "var secret: number = 0\n"
    "on tick {\n"
    "  let o = Random.item(findAll(\"\"))\n"
    "  let other = Random.item(findAll(\"\"))\n"
    "  let roll = randomInt(0, 12)\n"
    "  secret += 1\n"
    "  if roll < 3 { spawn(\"imp.prefab.json\", random(0, 500), random(0, 500)) }\n"
    "  else if o == self or other == self { bag.add(Item(name: \"{Time.tick}\", count: random(0, 1))) }\n"
    "  else if roll == 3 { destroy(o) }\n"
    "  else if roll == 4 { if o != other and not other.isInside(o) { o.setParent(other) } }\n"
    "  else if roll == 5 { o.setParent(none) }\n"
    "  else if roll == 6 { o.addGroup(\"g{randomInt(1, 3)}\"); other.removeGroup(\"g1\"); o.name = \"n{Time.tick}\" }\n"
    "  else if roll == 7 { o.addComponent(\"timer#t{randomInt(1, 2)}\"); other.removeComponent(\"timer#t1\") }\n"
    "  else if roll == 8 { o.removeComponent(\"health\"); o.addComponent(\"health\"); o.health.damage(1) }\n"
    "  else if roll == 9 { o.rotation += 400; o.scaleX = random(-2, 2); other.visible = not other.visible }\n"
    "  else if roll == 10 { Objects.create(\"blank\", 1, 2).width = 7 }\n"
    "  else if roll == 11 { o.enabled = Random.chance(0.8) }\n"
    "  else if Random.chance(0.05) { Scene.change(Random.item([\"main.scene.json\", \"two.scene.json\"])) }\n"
    "}\n";

static void test_churn(void) {
    g_autoptr(RnPackage) package = package_build(
        FILES(
            SCENE_WITH(""), "main.flow", churn, "two.scene.json",
            "{\"objects\": [{\"id\": \"b\", \"components\": {\"main\": {}}}, {\"id\": \"c\", \"x\": 5}]}",
            "imp.prefab.json",
            "{\"object\": {\"id\": \"imp\", \"groups\": [\"g1\"], \"components\": {\"rigidBody2d\": {}, \"health\": "
            "{\"maxHp\": 10}}, \"children\": [{\"id\": \"hat\", \"y\": -9, \"components\": {\"aiMover\": {\"target\": "
            "\"imp\"}}}]}}"),
        NULL);
    for (guint64 seed = 1; seed <= (g_test_thorough() ? 300 : ROUNDS(9)); seed++) {
        g_autoptr(Party) party = party_new(rn_package_ref(package), seed);
        g_test_message("seed %" G_GUINT64_FORMAT, seed);
        const Play *early = party_join(party);
        party_step(party, 150);
        const Play *late = party_join(party);
        party_step(party, 100);
        party_settle(party);
        assert_in_step(party->host, early);
        assert_in_step(party->host, late);
        const RnScript *script = (play_find(late, "a") ?: play_find(late, "b"))->scripts;
        g_assert_cmpfloat(script->variables[1].number, ==, 0);
    }
}

/* No value may bring a guest down, or make it take an honest host for a damaged one. */
static void test_zoo(void) {
    g_autoptr(RnPackage) package = party_zoo();
    g_autoptr(RnDisplayList) list = rn_display_list_new();
    for (guint64 seed = 1; seed <= (g_test_thorough() ? 100 : ROUNDS(3)); seed++) {
        g_autoptr(Party) party = party_new(rn_package_ref(package), seed);
        g_test_message("seed %" G_GUINT64_FORMAT, seed);
        const Play *guests[2] = {party_join(party)};
        for (unsigned tick = 0; tick < 150; tick++) {
            if (tick == 70)
                guests[1] = party_join(party);
            party_step(party, 1);
            rn_world_draw(guests[0]->world, 0.5, list);
        }
        party_settle(party);
        for (size_t i = 0; i < G_N_ELEMENTS(guests); i++) {
            g_assert_cmpint(rn_world_status(guests[i]->world), ==, RN_STATUS_JOINED);
            assert_world_is_sane(guests[i]->world);
        }
    }
}

static void test_templates(void) {
    for (const RnTemplate *entry = rn_templates(); entry->id; entry++) {
        g_autoptr(RnProject) project = rn_template_open(entry);
        g_autoptr(Party) party = party_new(rn_build(project, rn_builtin_catalog(), NULL, NULL), 1);
        g_test_message("%s", entry->id);
        const Play *guest = party_join(party);
        for (const RnKey *key = (const RnKey[]){KEY_ENTER, KEY_RIGHT, KEY_SPACE, 0}; *key; key++) {
            rn_world_feed(party->host->world, (RnInputEvent){RN_INPUT_PRESS, *key});
            party_step(party, 25);
        }
        party_settle(party);
        assert_in_step(party->host, guest);
        assert_quiet(guest);
    }
}

/* Twenty updates a second, some of them lost, must still give sixty even steps. */
static void test_gliding(void) {
    g_autoptr(Party) party = party_of(FILES(SCENE_WITH(""), "main.flow",
                                            "on tick { self.x += 2; self.rotation += 7 }\n"
                                            "on start { wait(5); self.y = 5000 }"));
    const Play *guest = party_join(party);
    party_step(party, 90);
    unsigned uneven = 0;
    for (unsigned tick = 0; tick < 300; tick++) {
        RnPose before = play_find(guest, "a")->own.pose;
        party_step(party, 1);
        RnPose after = play_find(guest, "a")->own.pose;
        g_assert_true(after.y == 0 || after.y == 5000);
        g_assert_cmpfloat(after.x, >=, before.x);
        uneven += fabs(after.x - before.x - 2) > 0.3 || fabs(remainder(after.rotation - before.rotation, 360) - 7) > 1;
    }
    g_assert_cmpuint(uneven, <, 15);
    double lag = (play_find(party->host, "a")->own.pose.x - play_find(guest, "a")->own.pose.x) / 2;
    g_assert_cmpfloat_with_epsilon(lag, party->delay + 8, 3);
    g_assert_cmpfloat(play_find(guest, "a")->own.pose.y, ==, 5000);
}

static void test_local_graphs(void) {
    g_autoptr(Party) party = party_of(FILES(
        "project.json", "{\"globals\": {\"Game\": \"game\", \"Hud\": \"hud\"}}", "main.scene.json",
        "{\"objects\": [{\"id\": \"a\", \"components\": {\"health\": {}, \"timer\": {\"duration\": 9, \"autoStart\": "
        "true}, "
        "\"rider\": {}}}, {\"id\": \"menu\", \"components\": {\"uiElement\": {}, \"text\": {}, \"menu\": {}}}]}",
        "game.flow",
        "var score: number = 0 { shared: true }\nmessage won(points: number)\nmessage cheat()\n"
        "on start { print(\"rules\") }\non message cheat { print(\"cheated\") }\n"
        "on Network.playerJoined { wait(1); score = 5; find(\"a\").health.damage(1); broadcast won(score) }",
        "hud.flow",
        "local\non health.damaged(amount) of any { print(\"hurt {amount}\") }\n"
        "on message won(points) { print(\"won {points} {Game.score} {round(find(\"a\").timer.remaining)}\") }",
        "rider.flow",
        "local\nvar own: number = 0\non message cheat { own += 1; print(\"heard {own}\") }\n"
        "on message won { self.x = 9; self.health.hp = 1; self.health.heal(1); Game.score = 9; Time.setPaused(true)\n"
        "  destroy(self); Tween.to(self, \"x\", 9); Scene.reload(); broadcast cheat() }",
        "menu.flow",
        "local\non message won { self.text.setText(\"{Network.localPlayer}\"); Objects.create(\"mine\", 0, 0).x = 3\n"
        "  if Network.isHost() { destroy(self) } }"));
    Play *guest = party_join(party);
    party_step(party, 150);
    play_expect(party->host, "rules\nhurt 1\nwon 5 5 8\nheard 1\n");
    play_expect(guest, "hurt 1\nwon 5 5 8\nheard 1\n");
    for (const Play *const *each = (const Play *[]){party->host, guest, NULL}; *each; each++) {
        g_assert_cmpuint((*each)->problems->len, ==, 8);
        for (unsigned i = 0; i < (*each)->problems->len; i++)
            g_assert_cmpint(((RnDiagnostic *)(*each)->problems->pdata[i])->problem, ==, RN_PROBLEM_NOT_LOCAL);
        g_assert_cmpfloat(play_find(*each, "a")->own.pose.x, ==, 0);
        g_assert_false((*each)->world->time.paused);
    }
    g_assert_null(play_find(party->host, "menu"));
    g_assert_nonnull(play_find(guest, "menu"));
    g_assert_cmpuint(rn_world_usage(guest->world).object_count, ==, 3);
    party_settle(party);
    assert_in_step(party->host, guest);
}

#define HERO(id, y)                                                                                                    \
    "{\"id\": \"" id "\", \"x\": 500, \"y\": " y ", \"groups\": [\"heroes\"], \"components\": {\"networkOwner\": {}, " \
    "\"topDownController\": {\"controlledBy\": \"network\", \"leftKey\": \"J\", \"dash\": true}, \"hero\": {}}}"

static const char *const heroes[] = {
    "main.scene.json",
    "{\"objects\": [" HERO("h1", "100") ", " HERO("h2", "300") ", " HERO(
        "h3", "500") ", {\"id\": \"a\", \"components\": {"
                     "\"main\": {}}}, {\"id\": \"eye\", \"components\": {\"scene_camera\": {\"followInPlay\": true, "
                     "\"followSmoothingMs\": 0, \"followGroup\": \"heroes\"}}}]}",
    "main.flow",
    "on start { Network.setOwner(find(\"h1\"), 1) }\n"
    "on Network.playerJoined(player) { Network.setOwner(find(\"h{player}\"), player) }\n"
    "on Network.playerLeft(player, objects) { print(\"{player} left {objects} {Network.owner(objects[0])}\") }",
    "hero.flow",
    "on topDownController.dashed { print(\"{self} dashed\") }",
    "project.json",
    "{\"globals\": {\"Hud\": \"hud\"}}",
    "hud.flow",
    "local\non Network.connected { print(\"in {Network.players} {Network.status} {Network.isMine(find(\"h2\"))}\") }\n"
    "on Network.hostLeft(reason) { print(\"{reason} {Network.status}\"); wait(1); Network.leave() }",
    NULL};

static void test_owners(void) {
    g_autoptr(Party) party = party_of(heroes);
    Play *second = party_join(party), *third = party_join(party);
    party_step(party, 90);
    play_expect(second, "in [1, 2, 3] joined true\n");
    rn_world_feed(second->world, (RnInputEvent){RN_INPUT_PRESS, KEY_RIGHT});
    rn_world_feed(third->world, (RnInputEvent){RN_INPUT_PRESS, KEY_J});
    /* Shorter than a tick. */
    rn_world_feed(third->world, (RnInputEvent){RN_INPUT_PRESS, KEY_LEFTSHIFT});
    rn_world_feed(third->world, (RnInputEvent){RN_INPUT_RELEASE, KEY_LEFTSHIFT});
    party_step(party, 60);
    play_expect(party->host, "h3 dashed\n");
    g_assert_cmpfloat(play_find(party->host, "h1")->own.pose.x, ==, 500);
    g_assert_cmpfloat(play_find(party->host, "h2")->own.pose.x, >, 600);
    g_assert_cmpfloat(play_find(party->host, "h3")->own.pose.x, <, 400);
    const Play *plays[] = {party->host, second, third};
    for (unsigned i = 0; i < G_N_ELEMENTS(plays); i++)
        g_assert_cmpfloat_with_epsilon(plays[i]->world->scene.camera.y, 100 + 200 * i, 5);

    rn_world_notify(party->host->world, RN_NOTICE_LEFT, 2, NULL);
    party_step(party, 60);
    play_expect(party->host, "2 left [h2] 0\n");
    g_assert_cmpuint(rn_object_owner(play_find(third, "h2")), ==, 0);
    double x = play_find(party->host, "h2")->own.pose.x;
    party_step(party, 10);
    g_assert_cmpfloat(play_find(party->host, "h2")->own.pose.x, ==, x);
}

static void test_host_leaves(void) {
    g_autoptr(Party) party = party_of(heroes);
    Play *guest = party_join(party);
    rn_world_feed(party->host->world, (RnInputEvent){RN_INPUT_PRESS, KEY_RIGHT});
    party_step(party, 90);
    rn_world_notify(guest->world, RN_NOTICE_CLOSED, RN_PARTING_HOST_LEFT, NULL);
    party_step(party, 1);
    play_expect(guest, "in [1, 2] joined true\nhostLeft frozen\n");
    double x = play_find(guest, "h1")->own.pose.x;
    g_assert_cmpfloat(x, >, 600);
    party_step(party, 50);
    g_assert_cmpfloat(play_find(guest, "h1")->own.pose.x, ==, x);

    /* Once it has left, the game is its own again. */
    party_step(party, 20);
    rn_world_feed(guest->world, (RnInputEvent){RN_INPUT_PRESS, KEY_J});
    party_step(party, 30);
    g_assert_cmpint(rn_world_status(guest->world), ==, RN_STATUS_ALONE);
    g_assert_cmpfloat(play_find(guest, "h1")->own.pose.x, <, 450);
    assert_quiet(guest);
}

static unsigned count_differences(Picture *a, Picture *b) {
    unsigned count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        guint32 first = pixel(a, i % SIDE, i / SIDE), second = pixel(b, i % SIDE, i / SIDE);
        count += abs((int)(first >> 16) - (int)(second >> 16)) + abs((int)(first & 0xff) - (int)(second & 0xff)) > 80;
    }
    return count;
}

typedef struct {
    const char *name, *components, *action;
} Sight;

#define FLAG "\"assetLibraryId\": \"dot.svg\""
static const Sight sights[] = {
    {"vanish", "\"spriteRenderer\": {" FLAG "}", "self.spriteRenderer.vanish(hide: false)"},
    {"tiles", "\"tileMap2d\": {\"tilesetAssetId\": \"dot.svg\", \"tileWidth\": 8, \"tileHeight\": 8}",
     "self.tileMap2d.fillRect(0, 0, 4, 3, 0)"},
    {"text", "\"text\": {}", "self.text.setText(\"WWW\")"},
    {"bar", "\"health\": {}, \"healthBar\": {\"showWhenFull\": false}", "self.health.damage(1)"},
    {"dialogue", "\"dialogueBox\": {\"background\": \"#ffffff\"}", "self.dialogueBox.say(\"Hello\")"},
    {"rope", "\"rope\": {\"looseEnd\": true, \"length\": 45, \"width\": 6, \"color\": \"#ffffff\"}",
     "Scene.gravity = vec2(980, 0)"},
    {"cloth", "\"softBody2d\": {\"mode\": \"cloth\", \"pinning\": \"topEdge\", \"linearDamping\": 9}",
     "Scene.gravity = vec2(3000, 0)"},
    {"curtain", "\"shape2d\": {\"fillColor\": \"#ffffff\"}",
     "Scene.transition(\"main.scene.json\", duration: 60, color: #ff0000)"},
};

/* What is drawn from more than fields must look the same to a guest who saw it happen, and to one who came after. */
static void test_sight(const void *data) {
    const Sight *sight = data;
    g_autofree char *scene =
        g_strdup_printf("{\"width\": 100, \"height\": 100, \"background\": \"#000000\", \"objects\": ["
                        "{\"id\": \"a\", \"x\": 50, \"y\": 50, \"components\": {%s, \"main\": {}}}]}",
                        sight->components);
    g_autofree char *graph = g_strdup_printf("on start { wait(0.7); %s }", sight->action);
    g_autoptr(Party) party = party_of(FILES(
        "main.scene.json", scene, "main.flow", graph, "dot.svg",
        "<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'><path fill='white' d='M0 0h8v8H0z'/></svg>"));
    Play *guests[2] = {party_join(party)};
    party_step(party, 35);
    g_autoptr(Picture) before = picture_of(party->host);
    party_step(party, g_str_equal(sight->name, "curtain") ? 900 : 200);
    guests[1] = party_join(party);
    party_settle(party);
    g_autoptr(Picture) after = picture_of(party->host);
    unsigned change = count_differences(before, after);
    g_assert_cmpuint(change, >, 40);
    for (size_t i = 0; i < G_N_ELEMENTS(guests); i++) {
        g_autoptr(Picture) seen = picture_of(guests[i]);
        g_assert_cmpuint(count_differences(after, seen), <=, change / 10);
        assert_quiet(guests[i]);
    }
}

static float loudness_of(RnAudio *audio) {
    float samples[2 * RN_TICK_FRAMES], peak = 0;
    rn_audio_mix(audio, samples, RN_TICK_FRAMES);
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++)
        peak = fmaxf(peak, fabsf(samples[i]));
    return peak;
}

static void test_sounds_and_effects(void) {
    RnPackage *package = package_build(
        FILES(SCENE_WITH("\"particleEmitter\": {\"autoPlay\": false},"), "tone.wav", "", "main.flow",
              "on start { wait(1); Audio.play(\"tone.wav\"); Particles.spawn(\"sparkle\", 0, 0); wait(1); "
              "Audio.playMusic(\"tone.wav\") }",
              "project.json", "{\"globals\": {\"Hud\": \"hud\"}}", "hud.flow",
              "local\nwhen Particles.count > 0 { print(\"sparkles\") }\nwhen Audio.musicPlaying { print(\"music\") }"),
        NULL);
    g_autoptr(GBytes) tone = tone_wav(RN_AUDIO_RATE, RN_AUDIO_RATE / 10, 0, 0.5);
    rn_package_set(package, "tone.wav", tone);
    g_autoptr(RnAudio) audio = rn_audio_new_headless();
    g_autoptr(Party) party = party_new(package, 1);
    Play *guest = party_join(party);
    rn_world_set_audio(guest->world, audio);
    unsigned loud_ticks = 0;
    for (unsigned tick = 0; tick < 115; tick++) {
        party_step(party, 1);
        loud_ticks += loudness_of(audio) > 0.1;
    }
    g_assert_cmpfloat_with_epsilon(loud_ticks, 6, 1.5);
    party_step(party, 80);
    play_expect(guest, "sparkles\nmusic\n");
    Play *late = party_join(party);
    party_step(party, 80);
    play_expect(late, "music\n");
}

/* The pop is no file, so there is nothing that a guest could be told to play. */
static void test_tap_with_no_sound(void) {
    g_autoptr(Party) party =
        party_of(FILES(SCENE_WITH("\"shape2d\": {}, \"interactable\": {\"tapAction\": \"sound\"},"), "main.flow",
                       "on start { wait(1); Input.movePointer(0, 0); Input.pressButton(\"left\"); "
                       "Input.releaseButton(\"left\") }\non interactable.tapped { print(\"tapped\") }"));
    const Play *guest = party_join(party);
    party_step(party, 150);
    play_expect(party->host, "tapped\n");
    assert_quiet(guest);
}

static void count_bytes(void *total, bool is_for_host, GBytes *packet) {
    *(size_t *)total += g_bytes_get_size(packet);
}

static void test_idle(void) {
    g_autoptr(Party) party = party_of(heroes);
    size_t total = 0;
    party_join(party);
    party_step(party, 120);
    party->overhear = count_bytes;
    party->context = &total;
    party_step(party, 120);
    g_assert_cmpuint(total, ==, 0);
}

/* Packets are input, so a host's play can be replayed from a file with no network. */
static void test_replay(void) {
    g_autoptr(RnPackage) package = package_build(heroes, NULL);
    g_autoptr(RnRecording) recording = rn_recording_new(package, &(RnWorldOptions){.seed = 1});
    g_autoptr(Party) party = party_new(rn_package_ref(package), 1);
    const Play *guest = party_join(party);
    rn_recording_end_step(recording);
    for (unsigned tick = 1; tick < 120; tick++) {
        unsigned count;
        const RnInputEvent *events = rn_world_tick_input(party->host->world, &count);
        rn_recording_add_input(recording, events, count);
        rn_recording_end_step(recording);
        if (tick == 60)
            rn_world_feed(guest->world, (RnInputEvent){RN_INPUT_PRESS, KEY_RIGHT});
        party_step(party, tick < 119);
    }
    g_assert_cmpfloat(play_find(party->host, "h2")->own.pose.x, >, 550);
    g_autoptr(RnTape) made = rn_tape_new(recording, rn_builtin_catalog(), (RnHeadway){0}, NULL);
    g_autoptr(GBytes) bytes = rn_tape_write(made);
    g_autoptr(RnTape) tape = rn_tape_read(bytes, package, NULL);
    g_autoptr(RnReplay) replay = rn_replay_new(tape->recording, rn_builtin_catalog(), NULL, NULL);
    while (replay->steps < 120)
        rn_replay_step(replay);
    g_assert_cmphex(rn_world_hash(replay->world), ==, rn_world_hash(party->host->world));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/network/churn", test_churn);
    g_test_add_func("/network/zoo", test_zoo);
    g_test_add_func("/network/templates", test_templates);
    g_test_add_func("/network/gliding", test_gliding);
    g_test_add_func("/network/local-graphs", test_local_graphs);
    g_test_add_func("/network/owners", test_owners);
    g_test_add_func("/network/host-leaves", test_host_leaves);
    g_test_add_func("/network/sounds-and-effects", test_sounds_and_effects);
    g_test_add_func("/network/tap-with-no-sound", test_tap_with_no_sound);
    g_test_add_func("/network/idle", test_idle);
    g_test_add_func("/network/replay", test_replay);
    for (const Sight *sight = sights; sight < sights + G_N_ELEMENTS(sights); sight++) {
        g_autofree char *name = g_strconcat("/network/sight/", sight->name, NULL);
        g_test_add_data_func(name, sight, test_sight);
    }
    return g_test_run();
}
