package books

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"errand/internal/services/speech"
	"errand/internal/words"
)

// HasFFmpeg reports whether the owner has installed it.
func HasFFmpeg() bool {
	_, err := exec.LookPath("ffmpeg")
	return err == nil
}

func ffmpeg(ctx context.Context, input io.Reader, args ...string) ([]byte, error) {
	command := exec.CommandContext(ctx, "ffmpeg", slices.Concat([]string{"-v", "error", "-y"}, args)...)
	command.Env = []string{}
	command.Stdin = input
	var complaints bytes.Buffer
	command.Stderr = &complaints
	output, err := command.Output()
	switch {
	case strings.Contains(complaints.String(), "No space left on device"): // it has no other way to say so, and may still exit with 0
		return nil, syscall.ENOSPC
	case err != nil:
		return nil, stop(fmt.Sprintf("ffmpeg failed (%v: %s). The owner can install a full build of it.", err, words.Clip(complaints.String(), 200)))
	}
	return output, nil
}

// rawInput describes raw audio on standard input.
func rawInput(rate int) []string {
	return []string{"-f", "s16le", "-ar", strconv.Itoa(rate), "-ac", "1", "-i", "pipe:0"}
}

func mp3Output() []string {
	return []string{"-c:a", "libmp3lame", "-ar", strconv.Itoa(sampleRate), "-b:a", strconv.Itoa(mp3BitRate), "-f", "mp3"}
}

// toMP3 gives frames and nothing else.
func toMP3(ctx context.Context, audio speech.PCM) ([]byte, error) {
	bare := []string{"-write_xing", "0", "-id3v2_version", "0", "pipe:1"}
	return ffmpeg(ctx, bytes.NewReader(audio.Data), slices.Concat(rawInput(audio.Rate), mp3Output(), bare)...)
}
