// Dealer's shoe sensor, for an Arduino Uno or Nano. docs/sensor.md has the wiring and the protocol.

#include <avr/sleep.h>
#include <util/crc16.h>

const uint8_t SENSOR_PIN = 2;
const uint8_t BUTTON_PIN = 3;
const uint8_t POLARITY_PIN = 7;  // Joined to GND: HIGH means a card. Left open: LOW does.
const uint8_t PLAYER_PIN = 9;
const uint8_t BANKER_PIN = 10;
const uint8_t STOP_PIN = 11;

// In milliseconds. A dark pip can look like a gap, so a card takes longer to go than to come.
const uint16_t COVER_TIME = 15;
const uint16_t CLEAR_TIME = 60;
const uint16_t BUTTON_TIME = 30;
const uint16_t JAM_TIME = 3000;
const uint16_t HEARTBEAT_TIME = 1000;
const uint16_t HOST_SILENCE = 3000;

// Takes a new level only once it has held for a while.
struct Debounced {
  bool on;
  uint32_t steadySince;

  bool changes(bool level, uint32_t now, uint16_t timeOn, uint16_t timeOff) {
    if (level == on) steadySince = now;
    if (now - steadySince < (level ? timeOn : timeOff)) return false;
    on = level;
    steadySince = now;
    return true;
  }
};

Debounced card, button;
bool jammed = false;
uint16_t sent = 0, cards = 0;
uint32_t coveredAt = 0, sentAt = 0, heardAt = 0;
char line[16];
uint8_t lineLength = 0;

uint16_t checksum(const char *text, uint8_t length) {
  uint16_t crc = 0;
  for (uint8_t n = 0; n < length; n++) crc = _crc_xmodem_update(crc, text[n]);
  return crc;
}

// Every message carries the count of cards, so the next one makes good any that is lost.
void send(const char *type) {
  char body[40], tail[8];
  sentAt = millis();
  uint8_t length = snprintf(body, sizeof body, "%u,%s,%u,%lu", sent++, type, cards, (unsigned long)sentAt);
  snprintf(tail, sizeof tail, "*%04X", checksum(body, length));
  Serial.print('$');
  Serial.print(body);
  Serial.println(tail);
}

void showLight(char light) {
  digitalWrite(PLAYER_PIN, light == 'P');
  digitalWrite(BANKER_PIN, light == 'B');
  digitalWrite(STOP_PIN, light == 'S');
}

bool seesCard() {
  return digitalRead(SENSOR_PIN) != digitalRead(POLARITY_PIN);
}

// The only order is "$L,x*CRC", where x is P, B, S, or - for no light.
void obey(uint32_t now) {
  char expected[sizeof line];
  if (lineLength != 9) return;
  snprintf(expected, sizeof expected, "$L,%c*%04X", line[3], checksum(line + 1, 3));
  if (memcmp(line, expected, lineLength) != 0) return;
  showLight(line[3]);
  heardAt = now;
}

void listen(uint32_t now) {
  while (Serial.available()) {
    char letter = Serial.read();
    if (letter == '$') lineLength = 0;
    if (letter == '\r' || letter == '\n') {
      obey(now);
      lineLength = 0;
    } else if (lineLength < sizeof line) {
      line[lineLength++] = letter;
    }
  }
  // A light left burning by a computer that has gone would be a false call.
  if (now - heardAt > HOST_SILENCE) showLight('-');
}

void watchShoe(uint32_t now) {
  if (card.changes(seesCard(), now, COVER_TIME, CLEAR_TIME)) {
    digitalWrite(LED_BUILTIN, card.on);
    if (card.on) {
      coveredAt = now;
      cards++;
      send("CARD");
    } else if (jammed) {
      jammed = false;
      send("OK");
    }
  }
  if (card.on && !jammed && now - coveredAt > JAM_TIME) {
    jammed = true;
    send("JAM");
  }
}

void setup() {
  const uint8_t inputs[] = {SENSOR_PIN, BUTTON_PIN, POLARITY_PIN};
  const uint8_t outputs[] = {PLAYER_PIN, BANKER_PIN, STOP_PIN, LED_BUILTIN};
  for (uint8_t pin : inputs) pinMode(pin, INPUT_PULLUP);
  for (uint8_t pin : outputs) pinMode(pin, OUTPUT);
  Serial.begin(38400);
  delay(50);  // The sensor's own circuit needs a moment.
  // Whatever covers the sensor or holds the button already is no news.
  card = {seesCard(), millis()};
  button = {digitalRead(BUTTON_PIN) == LOW, millis()};
  send("BOOT1");
}

void loop() {
  uint32_t now = millis();
  watchShoe(now);
  if (button.changes(digitalRead(BUTTON_PIN) == LOW, now, BUTTON_TIME, BUTTON_TIME) && button.on) send("NEXT");
  listen(now);
  if (millis() - sentAt >= HEARTBEAT_TIME) send(jammed ? "JAM" : "OK");
  set_sleep_mode(SLEEP_MODE_IDLE);
  sleep_mode();  // Until the clock's next tick, a millisecond away, or a byte from the computer.
}
