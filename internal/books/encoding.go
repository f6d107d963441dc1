package books

import (
	"encoding/binary"
	"time"

	"errand/internal/services/speech"
)

// encoding is how a piece is kept, and the extension of its file. Both have one channel, a constant bit rate and no
// header, so pieces play one after another when their bytes are joined, and a size gives a length.
type encoding string

const (
	mp3 encoding = ".mp3"
	raw encoding = ".pcm" // where there is no ffmpeg

	sampleRate = 24000
	mp3BitRate = 64000
)

func (e encoding) duration(size int64) time.Duration {
	bytesPerSecond := int64(2 * sampleRate)
	if e == mp3 {
		bytesPerSecond = mp3BitRate / 8
	}
	return time.Duration(size*1000/bytesPerSecond) * time.Millisecond
}

// withPause adds the breath that goes between two pieces.
func withPause(audio speech.PCM) speech.PCM {
	samples := audio.Rate * 3 / 10
	audio.Data = append(audio.Data, make([]byte, 2*samples)...)
	return audio
}

// resample brings audio to sampleRate, by linear interpolation.
func resample(audio speech.PCM) []byte {
	le := binary.LittleEndian
	count := int64(len(audio.Data) / 2)
	sample := func(i int64) int64 { return int64(int16(le.Uint16(audio.Data[2*min(i, count-1):]))) }
	var out []byte
	for at := int64(0); at < count*sampleRate; at += int64(audio.Rate) {
		before := sample(at / sampleRate)
		after := sample(at/sampleRate + 1)
		out = le.AppendUint16(out, uint16(before+(after-before)*(at%sampleRate)/sampleRate))
	}
	return out
}

func wavHeader(dataSize int64) []byte {
	header := speech.PCM{Rate: sampleRate}.WAV()
	size := uint32(min(dataSize, 1<<32-1-int64(len(header)))) // players read on past the most that a header can state
	binary.LittleEndian.PutUint32(header[4:], size+uint32(len(header))-8)
	binary.LittleEndian.PutUint32(header[len(header)-4:], size)
	return header
}
