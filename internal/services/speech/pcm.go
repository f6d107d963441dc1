package speech

import (
	"encoding/binary"
	"time"
)

// PCM is raw audio with one channel, of 16-bit little-endian samples.
type PCM struct {
	Rate int // samples a second
	Data []byte
}

// Duration is how long it plays.
func (p PCM) Duration() time.Duration {
	if p.Rate == 0 {
		return 0
	}
	return time.Duration(len(p.Data)/2) * time.Second / time.Duration(p.Rate)
}

// WAV returns it as a file.
func (p PCM) WAV() []byte {
	le := binary.LittleEndian
	file := append(make([]byte, 0, 44+len(p.Data)), "RIFF"...)
	file = le.AppendUint32(file, uint32(36+len(p.Data)))
	file = append(file, "WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00"...) // integers, in one channel
	file = le.AppendUint32(file, uint32(p.Rate))
	file = le.AppendUint32(file, uint32(p.Rate*2))
	file = append(file, "\x02\x00\x10\x00data"...) // of 16 bits
	file = le.AppendUint32(file, uint32(len(p.Data)))
	return append(file, p.Data...)
}

// ReadWAV returns the audio in a WAV file of 16-bit samples. A server that streams cannot know the file's
// length when it writes the header, so a length that is wrong means all that follows.
func ReadWAV(file []byte) (audio PCM, ok bool) {
	if formatOf(file) != "wav" {
		return audio, false
	}
	le := binary.LittleEndian
	var rate, bits, channels int
	for rest := file[12:]; len(rest) >= 8; {
		name := string(rest[:4])
		body := rest[8:]
		size := int(min(uint64(le.Uint32(rest[4:])), uint64(len(body))))
		switch {
		case name == "fmt " && size >= 16:
			channels = int(le.Uint16(body[2:]))
			rate = int(le.Uint32(body[4:]))
			bits = int(le.Uint16(body[14:]))
		case name == "data" && size == 0:
			return mono(rate, bits, channels, body)
		case name == "data":
			return mono(rate, bits, channels, body[:size])
		}
		rest = body[min(size+size%2, len(body)):]
	}
	return audio, false
}

// mono returns the first channel of some audio, if that is in a form that speech comes in.
func mono(rate, bits, channels int, data []byte) (audio PCM, ok bool) {
	usualRate := rate >= 8000 && rate <= 192000
	if !usualRate || bits != 16 || channels < 1 {
		return audio, false
	}
	if channels == 1 {
		return PCM{Rate: rate, Data: data[:len(data)&^1]}, true
	}
	audio.Rate = rate
	for at := 0; at+2 <= len(data); at += 2 * channels {
		audio.Data = append(audio.Data, data[at:at+2]...)
	}
	return audio, true
}
