package store

import "slices"

// AboutStories is the Subject.Kind of stories.
const AboutStories = "story"

// Story is a game that one person plays.
type Story struct {
	Owned
	Title   string
	Premise string
	Model   string  // "" is the default one
	Lore    []int64 `gorm:"serializer:json"` // documents

	Memory     string
	Remembered int // how many of its scenes the memory covers

	Seal      string // of a mystery's truth
	Encrypted []byte
	Truth     string // empty until the reveal
}

// IsMystery reports whether it has a secret, or had one.
func (s Story) IsMystery() bool { return s.Seal != "" }

// IsOver reports whether its secret has been revealed.
func (s Story) IsOver() bool { return s.Truth != "" }

// Scene is a player's move and what came of it.
type Scene struct {
	Owned
	StoryID int64
	TurnID  int64
	Move    string
	Text    string
}

// Stories returns the stories, the one that was last started or played first.
func (s SpaceView) Stories() ([]Story, error) {
	const lastPlayed = "coalesce((SELECT created_at FROM scenes WHERE story_id = stories.id ORDER BY id DESC LIMIT 1), created_at)"
	return All[Story](s.Here().Order(lastPlayed + " DESC, id DESC"))
}

// Scenes returns those of a story after its first few, oldest first.
func (s SpaceView) Scenes(storyID int64, skip int) ([]Scene, error) {
	return All[Scene](s.Here().Where("story_id = ?", storyID).Order("id").Offset(skip))
}

// LatestScenes returns the last few of a story, after leaving out the very last, oldest first.
func (s SpaceView) LatestScenes(storyID int64, skip, limit int) ([]Scene, error) {
	scenes, err := All[Scene](s.Here().Where("story_id = ?", storyID).Order("id DESC").Offset(skip).Limit(limit))
	slices.Reverse(scenes)
	return scenes, err
}

// AddScene stores a scene, and its story's memory as that now stands. Undo reaches neither.
func (s *SpaceTx) AddScene(story Story, scene *Scene) error {
	if err := s.InsertForGood(scene); err != nil {
		return err
	}
	return s.Here().Model(&story).Where("remembered < ?", story.Remembered).Select("memory", "remembered").Updates(&story).Error
}
