package live

import (
	"encoding/binary"
	"math"
	"slices"
	"time"
)

const (
	frameLength = 20 * time.Millisecond
	frameBytes  = 2 * Rate / int(time.Second/frameLength)

	// Pause is the silence that ends a request.
	Pause     = 700 * time.Millisecond
	maxSpeech = time.Minute
)

// These count frames.
const (
	pauseFrames  = int(Pause / frameLength)
	maxFrames    = int(maxSpeech / frameLength)
	noiseFrames  = 150 // the quietest of so many is the room's noise, since speech has gaps
	onsetWindow  = 15
	onsetFrames  = 6  // voiced ones in that window: more than a click, and less than a "no"
	leadFrames   = 15 // kept before speech, for its soft first sounds
	marginFrames = 4  // of quiet at an edge of the audio, which show that no word was cut there
)

// A frame is voiced if it is this many times as loud as the room's noise, and at least this loud out of 32,768.
const (
	overNoise = 3
	minLevel  = 200
)

// finding is what a frame has shown.
type finding int

const (
	nothingNew finding = iota
	began
	finished // the detector holds a whole utterance
	cutOff   // an utterance has ended whose start or end is missing
	tooLong
)

// detector finds speech by its loudness against the room's noise.
type detector struct {
	noise []float64 // the levels of the latest frames

	audio    []byte    // the utterance so far, or else what may turn out to lead into one
	levels   []float64 // of its frames
	afterGap bool      // audio starts where sound was lost or ignored

	speaking bool
	damaged  bool // the utterance lacks its start
	overrun  bool // it has been given up as too long
	quiet    int  // frames since its last voiced one
}

// levelOf is a frame's root mean square, less the rumble of fans and traffic.
func levelOf(frame []byte) float64 {
	const highPass = 0.95 // from about 130 Hz
	sample := func(at int) float64 { return float64(int16(binary.LittleEndian.Uint16(frame[at:]))) }
	var filtered, sum float64
	for at := 2; at < len(frame); at += 2 {
		filtered = highPass * (filtered + sample(at) - sample(at-2))
		sum += filtered * filtered
	}
	return math.Sqrt(sum / float64(len(frame)/2))
}

func (d *detector) countVoiced(levels []float64) (voiced int) {
	if len(d.noise) == 0 {
		return 0
	}
	threshold := max(slices.Min(d.noise)*overNoise, minLevel)
	for _, level := range levels {
		if level > threshold {
			voiced++
		}
	}
	return voiced
}

func last[T any](all []T, n int) []T { return all[max(len(all)-n, 0):] }

// reset forgets all but the room's noise. afterGap says that what comes next may start in the middle of a word.
func (d *detector) reset(afterGap bool) { *d = detector{noise: d.noise, afterGap: afterGap} }

// keep adds a frame to the audio.
func (d *detector) keep(frame []byte) {
	level := levelOf(frame)
	d.noise = last(append(d.noise, level), noiseFrames)
	d.audio = append(d.audio, frame...)
	d.levels = append(d.levels, level)
}

func (d *detector) keepOnly(frames int) {
	d.afterGap = d.afterGap && len(d.levels) <= frames
	d.levels = last(d.levels, frames)
	d.audio = last(d.audio, frames*frameBytes)
}

// take reads the next frame from a microphone that stays open.
func (d *detector) take(frame []byte) finding {
	d.keep(frame)
	if !d.speaking {
		return d.awaitSpeech()
	}
	d.quiet++
	if d.countVoiced(last(d.levels, 1)) > 0 {
		d.quiet = 0
	}
	switch {
	case d.quiet >= pauseFrames && d.overrun:
		d.reset(false)
	case d.quiet >= pauseFrames && d.damaged:
		return cutOff
	case d.quiet >= pauseFrames:
		return finished
	case d.overrun:
		d.keepOnly(1)
	case len(d.levels) > maxFrames:
		d.overrun = true
		return tooLong
	}
	return nothingNew
}

func (d *detector) awaitSpeech() finding {
	d.keepOnly(noiseFrames)
	if d.countVoiced(last(d.levels, onsetWindow)) < onsetFrames {
		return nothingNew
	}
	// Sound that was first taken for the room's noise may be the start of this speech.
	start := len(d.levels)
	for start > 0 && d.countVoiced(last(d.levels[:start], leadFrames)) > 0 {
		start--
	}
	d.keepOnly(len(d.levels) - start + leadFrames)
	d.speaking = true
	d.damaged = d.afterGap && d.countVoiced(d.levels[:marginFrames]) > 0
	return began
}

// release judges the audio that has been kept while a button was held.
func (d *detector) release() finding {
	switch {
	case len(d.levels) > maxFrames:
		return tooLong
	case d.countVoiced(d.levels) < onsetFrames:
		return nothingNew
	case d.countVoiced(last(d.levels, marginFrames)) > 0:
		return cutOff
	}
	return finished
}
