package fake

import "encoding/binary"

// UtterRate is the rate of the stand-in's raw audio, which has one channel of 16-bit samples.
const UtterRate = 16000

const (
	wavHeaderSize  = 44
	samplesPerByte = 960 // about as fast as people talk
	quietest       = 4096
	step           = 64
)

// Utter returns raw audio that stands for some text: a tone for each byte, whose loudness is its value.
func Utter(text string) (audio []byte) {
	for _, b := range []byte(text) {
		level := int16(quietest + step*int(b))
		for i := range samplesPerByte {
			if i%40 == 0 {
				level = -level
			}
			audio = binary.LittleEndian.AppendUint16(audio, uint16(level))
		}
		if b == ' ' { // as between real words
			audio = append(audio, make([]byte, samplesPerByte*2)...)
		}
	}
	return audio
}

// Uttered returns the text that some audio from Utter stands for. It passes over silence and any other sound.
func Uttered(audio []byte) string {
	var text []byte
	var last, run int
	for ; len(audio) >= 2; audio = audio[2:] {
		level := int(int16(binary.LittleEndian.Uint16(audio)))
		level = max(level, -level)
		if level != last {
			run = 0
		}
		last = level
		run++
		if run == samplesPerByte && level >= quietest {
			text = append(text, byte((level-quietest)/step))
			run = 0
		}
	}
	return string(text)
}

// utteredWAV has no lengths in its header, as when a server streams it.
func utteredWAV(text string) []byte {
	const header = "RIFF\xff\xff\xff\xffWAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x80\x3e\x00\x00\x00\x7d\x00\x00\x02\x00\x10\x00data\xff\xff\xff\xff"
	return append([]byte(header), Utter(text)...)
}
