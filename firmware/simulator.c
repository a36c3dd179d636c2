// Runs the sketch on a simulated ATmega328P: simulator SKETCH.elf FD, where FD is a pty's master.
//
// Each line on stdin is "PIN LEVEL MICROSECONDS": drive that pin of port D, then run for so long.
// Pin 8 stands for reset. The answer, on stderr, is the lights: "P", "B", "S", or "-" for none.

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include <avr_extint.h>
#include <avr_ioport.h>
#include <avr_uart.h>
#include <sim_avr.h>
#include <sim_elf.h>

#define CYCLES_A_MICROSECOND 16
#define RESET 8
#define INPUTS (1 << 2 | 1 << 3 | 1 << 7)

static avr_t *avr;
static int wire;

static void to_wire(avr_irq_t *irq, uint32_t value, void *unused) {
  unsigned char byte = value;
  if (write(wire, &byte, 1) < 0) return;  // As on a real wire, what nobody takes is lost.
}

static void from_wire(void) {
  unsigned char bytes[32];  // Half of the simulated UART's queue.
  ssize_t count = read(wire, bytes, sizeof bytes);
  for (ssize_t n = 0; n < count; n++)
    avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_INPUT), bytes[n]);
}

static void drive(unsigned levels) {
  // Without this, any write to the port lets the pull-ups override what is driven.
  avr_ioport_external_t outside = {.name = 'D', .mask = INPUTS, .value = levels};
  avr_ioctl(avr, AVR_IOCTL_IOPORT_SET_EXTERNAL('D'), &outside);
  for (int pin = 0; pin < 8; pin++)
    if (INPUTS >> pin & 1) {
      avr_irq_t *irq = avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ('D'), pin);
      irq->flags |= IRQ_FLAG_INIT;  // Passes the level on even if unchanged, as after a reset.
      avr_raise_irq(irq, levels >> pin & 1);
    }
}

static void quieten_uart(void) {
  uint32_t flags = 0;
  avr_ioctl(avr, AVR_IOCTL_UART_GET_FLAGS('0'), &flags);
  flags &= ~(AVR_UART_FLAG_STDIO | AVR_UART_FLAG_POLL_SLEEP);
  avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &flags);
}

static void skip_sleep(avr_t *sleeper, avr_cycle_count_t cycles) {}

static void tell_lights(void) {
  avr_ioport_state_t port;
  avr_ioctl(avr, AVR_IOCTL_IOPORT_GETSTATE('B'), &port);
  unsigned lit = (port.port & port.ddr) >> 1 & 7;  // D9 to D11.
  fprintf(stderr, "%s%s%s%s\n", lit & 1 ? "P" : "", lit & 2 ? "B" : "", lit & 4 ? "S" : "", lit ? "" : "-");
}

int main(int count, char **arguments) {
  static elf_firmware_t sketch;
  if (count != 3 || elf_read_firmware(arguments[1], &sketch)) {
    fputs("Usage: simulator SKETCH.elf FD\n", stderr);
    return 2;
  }
  wire = atoi(arguments[2]);
  fcntl(wire, F_SETFL, O_NONBLOCK);
  sketch.frequency = CYCLES_A_MICROSECOND * 1000000;
  avr = avr_make_mcu_by_name("atmega328p");
  avr_init(avr);
  avr_load_firmware(avr, &sketch);
  avr->sleep = skip_sleep;
  // Otherwise a low D2 or D3 is polled at every cycle, for interrupts that the sketch does not use.
  for (int interrupt = 0; interrupt < 2; interrupt++) avr_extint_set_strict_lvl_trig(avr, interrupt, 0);
  quieten_uart();
  avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT), to_wire, NULL);

  unsigned pin, level, levels = INPUTS;
  unsigned long microseconds;
  while (scanf("%u %u %lu", &pin, &level, &microseconds) == 3) {
    if (pin == RESET) avr_reset(avr);
    else levels = (levels & ~(1u << pin)) | !!level << pin;
    drive(levels);
    if (microseconds >= 10000) from_wire();  // Only when there is time to take it all in.
    avr_cycle_count_t end = avr->cycle + microseconds * CYCLES_A_MICROSECOND;
    while (avr->cycle < end)
      if (avr_run(avr) == cpu_Crashed) return 1;
    tell_lights();
  }
  return 0;
}
