package config

// Senses names the models that hear, speak and see.
type Senses struct {
	STTBaseURL  string   `env:"STT_BASE_URL" form:"speech" about:"a Whisper server with POST /audio/transcriptions under this address, or a Wyoming one at tcp://host:port" example:"http://localhost:8000/v1"`
	STTKey      string   `env:"STT_API_KEY" form:"token" secret:"yes" about:"its key, if it needs one"`
	STTModel    string   `env:"STT_MODEL" form:"text" about:"the model to ask it for; default: gpt-transcribe at OpenAI and whisper-1 elsewhere, or the other if that is refused"`
	STTLanguage string   `env:"STT_LANGUAGE" form:"text" about:"the language of voice notes, as a two-letter code; unset lets the model guess" example:"en"`
	TTSBaseURL  string   `env:"TTS_BASE_URL" form:"speech" about:"a speech server with POST /audio/speech under this address, or a Wyoming one at tcp://host:port"`
	TTSKey      string   `env:"TTS_API_KEY" form:"token" secret:"yes" about:"its key, if it needs one"`
	TTSModel    string   `env:"TTS_MODEL" form:"text" about:"the model to ask it for; default: gpt-4o-mini-tts at OpenAI and tts-1 elsewhere, or the other if that is refused"`
	TTSVoice    string   `env:"TTS_VOICE" form:"text" about:"the voice to ask it for, cloned or not; default: alloy, or a Wyoming server's own"`
	TTSTags     bool     `env:"TTS_DELIVERY_TAGS" form:"switch" about:"it performs tags such as [laugh]; otherwise they are left out"`
	PiperURL    string   `env:"PIPER_URL" form:"speech" about:"a Piper HTTP server, in place of a speech server" example:"http://localhost:5000"`
	SpeechStyle string   `env:"SPEECH_STYLE" form:"text" envDefault:"Your reply will be spoken: use a few short sentences, with no lists, links or markup." about:"what a model is told when its reply will be spoken, or off; it is never stored in the history"`
	WakeURL     string   `env:"WAKE_WORD_URL" form:"wyoming" about:"a Wyoming wake-word server, for live conversation in the dashboard" example:"tcp://localhost:10400"`
	WakeWords   []string `env:"WAKE_WORD" form:"list" about:"which of its words to listen for; default: its own choice" example:"hey_jarvis"`
	WyomingAddr string   `env:"WYOMING_ADDR" form:"wyomingListen" about:"where to listen as a Wyoming conversation agent, which has no authentication; 10700 is this machine only, :10700 every interface" example:"10700"`
	VisionModel string   `env:"LLM_VISION_MODEL" form:"model" about:"provider/model that reads photos and scanned pages; unset means that no picture leaves Errand" example:"ollama/gemma3:4b"`
}
