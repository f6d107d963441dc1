package tasks

import (
	"slices"
	"unicode/utf8"

	"github.com/jinzhu/inflection"
	"gorm.io/gorm"

	"errand/internal/todo"
	"errand/registry"
	"errand/store"
)

const maxListName = 60

// A scope is where to look for tasks: on one list, on the board, or everywhere.
type scope struct {
	list       string
	everywhere bool
	missing    bool  // no list has this name yet
	space      int64 // if set, only this space's tasks count, and new ones go there
	shared     bool  // the household has the list
}

// query starts a query for the scope's tasks. A guest never sees the board. In private, the board has
// what the person has been given, on whatever list, and nothing that another member has.
func (s scope) query(env registry.Env) *gorm.DB {
	query := env.Here().Model(&store.Task{})
	if env.HasListsOnly() {
		query = query.Where("list <> ''")
	}
	if s.space != 0 {
		query = query.Where("space_id = ?", s.space)
	}
	isOwnBoard := s.list == "" && s.space == 0 && !env.Space.Shared
	switch {
	case s.everywhere:
		return query
	case isOwnBoard:
		const others = "SELECT id FROM people WHERE deleted_at IS NULL"
		return query.Where("list = '' AND assignee_id NOT IN ("+others+") OR assignee_id = ?", env.Person.ID)
	}
	return query.Where("list = ?", s.list)
}

func openCards(env registry.Env, s scope) ([]card, error) {
	tasks, err := store.All[store.Task](s.query(env).Where("done_at IS NULL").Order("id"))
	if err != nil {
		return nil, err
	}
	return attribute(env, arrange(placeAll(tasks, env.Now)))
}

// doneCards returns done tasks, latest first: all of them if limit is -1.
func doneCards(env registry.Env, s scope, limit int) ([]card, error) {
	tasks, err := store.All[store.Task](s.query(env).Where("done_at IS NOT NULL").Order("done_at DESC, id DESC").Limit(limit))
	if err != nil {
		return nil, err
	}
	return attribute(env, placeAll(tasks, env.Now))
}

// A tally is a list or a pillar, with how many open tasks it has.
type tally struct {
	Name    string `json:"name"`
	Open    int    `json:"open"`
	Shared  bool   `json:"shared,omitempty"`
	Outside bool   `json:"-"`
}

// namedLists returns the lists within reach, the one last added to first. A list lasts while it has items, ticked or
// not, or is shared.
func namedLists(env registry.Env) (lists []tally, err error) {
	err = env.Here().Model(&store.Task{}).Where("list <> ''").Group("list").Order("max(id) DESC").
		Select("list AS name, count(*) - count(done_at) AS open, max(outside) AS outside, max(space_id = ? AND done_at IS NULL) AS shared", store.HouseholdSpace).
		Scan(&lists).Error
	if err != nil || !env.HasHouseholdLists() {
		return lists, err
	}
	return withShared(env, lists)
}

// oneList resolves the words for a list. None mean the board.
func oneList(env registry.Env, text string) (s scope, err error) {
	ref, _ := todo.ParseList(text)
	switch {
	case ref.Board && ref.IsHouseholds() && env.HasHousehold():
		s.space = store.HouseholdSpace
	case text == "" || ref.Board:
	case ref.Unnamed():
		s, err = listInMind(env, ref)
	case ref.Whose != "":
		s, err = markedList(env, ref)
	default:
		s, err = listNamed(env, ref.Name)
	}
	if err == nil && s.list == "" && env.Space.IsRoom() {
		err = registry.RoomRefusal()
	}
	if err == nil && s.list == "" && env.Person.Role == store.Guest {
		err = registry.Refuse("Guests can only use this group's lists.")
	}
	return s, err
}

// lookIn resolves the words for where a task is to be found. With no list named, that is everywhere.
func lookIn(env registry.Env, text string) (scope, error) {
	if ref, _ := todo.ParseList(text); ref.Unnamed() {
		return scope{everywhere: true}, nil
	}
	return oneList(env, text)
}

// listNamed finds a list by its name, its plural, or another word for shopping.
func listNamed(env registry.Env, name string) (scope, error) {
	if utf8.RuneCountInString(name) > maxListName {
		return scope{}, registry.Refuse("A list's name can have up to %d characters. Try a shorter one.", maxListName)
	}
	lists, err := namedLists(env)
	singular := inflection.Singular(name)
	for _, same := range []func(tally) bool{
		func(l tally) bool { return l.Name == name },
		func(l tally) bool { return inflection.Singular(l.Name) == singular },
		func(l tally) bool { return todo.IsShopping(l.Name) && todo.IsShopping(name) },
	} {
		if i := slices.IndexFunc(lists, same); i >= 0 {
			return scope{list: lists[i].Name, shared: lists[i].Shared}, err
		}
	}
	return scope{list: name, missing: true}, err
}

func listInMind(env registry.Env, ref todo.ListRef) (scope, error) {
	name, err := likeliestList(env, ref)
	if name == "" || err != nil {
		return scope{}, err
	}
	s, err := listNamed(env, name)
	s.missing = false
	return s, err
}

// likeliestList says what "the list" means: the one last spoken of, or else the one last added to.
// In private, "my list" with nothing to go on is the board.
func likeliestList(env registry.Env, ref todo.ListRef) (string, error) {
	that, err := env.That(store.AboutTasks)
	if err != nil {
		return "", err
	}
	if that != nil && len(that.IDs) > 0 && !ref.Today {
		var task store.Task
		if err := env.Here().Unscoped().Limit(1).Find(&task, that.IDs[0]).Error; err != nil || task.List != "" || !env.Space.Shared {
			return task.List, err
		}
	}
	if (ref.Mine || ref.Today) && !env.Space.Shared {
		return "", nil
	}
	lists, err := namedLists(env)
	switch {
	case len(lists) > 0:
		return lists[0].Name, err
	case env.Space.Shared:
		return todo.Shopping, err
	}
	return "", err
}
