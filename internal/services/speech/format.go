package speech

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strconv"
)

// formatOf returns the usual extension of some audio, by its first bytes, or "".
func formatOf(audio []byte) string {
	switch head := string(audio[:min(len(audio), 12)]); {
	case len(head) < 12:
	case head[:4] == "OggS":
		return "ogg"
	case head[:4] == "RIFF":
		return "wav"
	case head[:4] == "fLaC":
		return "flac"
	case head[:4] == "\x1a\x45\xdf\xa3":
		return "webm"
	case head[:5] == "#!AMR":
		return "amr"
	case head[4:10] == "ftyp3g":
		return "3gp"
	case head[4:8] == "ftyp":
		return "m4a"
	case head[0] == 0xff && head[1]&0xf6 == 0xf0:
		return "aac"
	case head[:3] == "ID3", head[0] == 0xff && head[1]&0xe0 == 0xe0:
		return "mp3"
	}
	return ""
}

// inCommonFormat converts what phones send by MMS, which OpenAI does not take, if ffmpeg is installed.
// Otherwise it goes as it is, since other servers do take it.
func inCommonFormat(ctx context.Context, recording []byte) (audio []byte, isCommon bool) {
	format := formatOf(recording)
	if !slices.Contains([]string{"amr", "3gp", "aac"}, format) {
		return recording, true
	}
	converted, err := toMP3(ctx, recording, format)
	if err != nil {
		return recording, false
	}
	return converted, true
}

func toMP3(ctx context.Context, audio []byte, format string) ([]byte, error) {
	return convert(ctx, audio, format, "-b:a", "48k", "-f", "mp3")
}

// decode returns the samples of a recording. Anything but a plain WAV takes ffmpeg, and comes at the rate given.
func decode(ctx context.Context, recording []byte, rate int) (PCM, error) {
	if audio, ok := ReadWAV(recording); ok {
		return audio, nil
	}
	const longest = "900" // seconds, since a small file can hold days of silence
	data, err := convert(ctx, recording, formatOf(recording), "-t", longest, "-ac", "1", "-ar", strconv.Itoa(rate), "-f", "s16le")
	return PCM{Rate: rate, Data: data}, err
}

// convert uses ffmpeg, if it is installed. That reads a file, since a 3GP's index may come last.
func convert(ctx context.Context, audio []byte, format string, output ...string) ([]byte, error) {
	if format == "" { // left to guess, ffmpeg would follow a playlist
		return nil, errors.New("unknown audio format")
	}
	file, err := os.CreateTemp("", "errand-audio-")
	if err != nil {
		return nil, err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	if _, err := bytes.NewReader(audio).WriteTo(file); err != nil {
		return nil, err
	}
	input := []string{"-v", "quiet", "-f", format, "-i", file.Name(), "-vn"}
	ffmpeg := exec.CommandContext(ctx, "ffmpeg", slices.Concat(input, output, []string{"pipe:1"})...)
	ffmpeg.Env = []string{}
	return ffmpeg.Output()
}
