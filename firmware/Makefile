# make flash PORT=/dev/ttyACM0    builds the sketch and puts it on an Uno or Nano
# make simulator                  builds it, and a simulator to run it in

BUILD ?= ../build/firmware
ARDUINO ?= /usr/share/arduino/hardware/arduino/avr
# A Nano with the old bootloader needs BAUD=57600.
BAUD ?= 115200

CORE = $(ARDUINO)/cores/arduino
FLAGS = -mmcu=atmega328p -DF_CPU=16000000L -DARDUINO=10807 -DARDUINO_AVR_UNO -DARDUINO_ARCH_AVR \
	-Os -ffunction-sections -fdata-sections -I$(CORE) -I$(ARDUINO)/variants/standard
# Debian's avr-gcc lacks DECIMAL_DIG, which the core's WString.cpp uses.
CXX_FLAGS = $(FLAGS) -std=gnu++11 -fno-exceptions -fno-threadsafe-statics -DDECIMAL_DIG=__DECIMAL_DIG__
CORE_SOURCES = $(notdir $(wildcard $(CORE)/*.c $(CORE)/*.cpp))

.PHONY: hex flash simulator
hex: $(BUILD)/shoe_sensor.hex
simulator: $(BUILD)/shoe_sensor.elf $(BUILD)/simulator

flash: $(BUILD)/shoe_sensor.hex
	$(if $(PORT),,$(error Give the board's port, as in: make flash PORT=/dev/ttyACM0))
	avrdude -p atmega328p -c arduino -b $(BAUD) -P $(PORT) -D -U flash:w:$<:i

$(BUILD)/shoe_sensor.hex: $(BUILD)/shoe_sensor.elf
	avr-objcopy -O ihex -R .eeprom $< $@

$(BUILD)/shoe_sensor.elf: shoe_sensor/shoe_sensor.ino $(BUILD)/core.a
	avr-g++ $(CXX_FLAGS) -Wall -Werror -x c++ -include Arduino.h -c $< -o $(BUILD)/sketch.o
	avr-gcc $(FLAGS) -Wl,--gc-sections $(BUILD)/sketch.o $(BUILD)/core.a -lm -o $@

$(BUILD)/core.a: $(CORE_SOURCES:%=$(BUILD)/%.o) | $(CORE)
	avr-ar rcs $@ $^

$(BUILD)/%.c.o: $(CORE)/%.c | $(BUILD)
	avr-gcc $(FLAGS) -std=gnu11 -c $< -o $@

$(BUILD)/%.cpp.o: $(CORE)/%.cpp | $(BUILD)
	avr-g++ $(CXX_FLAGS) -c $< -o $@

$(BUILD)/simulator: simulator.c | $(BUILD)
	$(CC) -O2 -Wall -Werror -isystem /usr/include/simavr $< -lsimavr -lelf -o $@

$(BUILD):
	mkdir -p $@
