// The dealer is looking at the cards, so whatever needs an answer must be heard.
// Browsers stay silent until the page has had one click or key.

let audio = null;
let alarmTimer = null;
let askedId = null;

function beep(frequency, seconds) {
  if (!navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  const tone = new OscillatorNode(audio, { frequency });
  tone.connect(new GainNode(audio, { gain: 0.2 })).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + seconds);
}

function soundAlarm() {
  beep(330, 0.6);
  window.speechSynthesis?.cancel();
  window.speechSynthesis?.speak(new SpeechSynthesisUtterance("Stop dealing"));
}

export function sound({ alarm, questions }) {
  if (alarm && !alarmTimer) {
    soundAlarm();
    alarmTimer = setInterval(soundAlarm, 4000);
  } else if (!alarm) {
    clearInterval(alarmTimer);
    alarmTimer = null;
  }
  const id = questions[0]?.id ?? null;
  if (id && id !== askedId) beep(880, 0.2);
  askedId = id;
}
