package wyoming

// Info is what a server offers.
type Info struct {
	Handle []Program `json:"handle,omitempty"` // conversation agents
	Wake   []Program `json:"wake,omitempty"`
}

// Program is one service of a server.
type Program struct {
	Artifact
	Models []Model `json:"models"`
}

// Model is one of a program's models. For a wake-word server, it is a word.
type Model struct {
	Artifact
	Languages []string `json:"languages"`
}

// Artifact is what programs and models have in common. The reference client needs every field.
type Artifact struct {
	Name        string      `json:"name"`
	Description string      `json:"description"`
	Version     string      `json:"version"`
	Installed   bool        `json:"installed"`
	Attribution Attribution `json:"attribution"`
}

// Attribution says who made something.
type Attribution struct {
	Name string `json:"name"`
	URL  string `json:"url"`
}
