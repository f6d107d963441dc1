package google

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"time"

	"errand/internal/services/webapi"
)

// Course is a class that is running.
type Course struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// Assignment is work that has not been handed in.
type Assignment struct {
	Course string    `json:"course"`
	Title  string    `json:"title"`
	Due    time.Time `json:"due,omitzero"`
	Link   string    `json:"link"`
}

// Classroom is the owner's classes, as a student.
type Classroom struct{ api webapi.Service }

// NewClassroom returns nil for a nil client.
func NewClassroom(client *http.Client) *Classroom {
	if client == nil {
		return nil
	}
	return &Classroom{service("Google Classroom", "https://classroom.googleapis.com", client)}
}

type classPage struct {
	paged
	Courses    []Course
	CourseWork []struct {
		ID, Title, AlternateLink string
		DueDate                  struct{ Year, Month, Day int }
		DueTime                  struct{ Hours, Minutes int }
	}
	StudentSubmissions []struct{ CourseWorkID, State string }
}

// Courses returns those that are running.
func (c *Classroom) Courses(ctx context.Context) (courses []Course, err error) {
	err = pages(ctx, c.api, "/v1/courses", url.Values{"courseStates": {"ACTIVE"}, "studentId": {"me"}}, func(page classPage) bool {
		courses = append(courses, page.Courses...)
		return true
	})
	return courses, err
}

// Open returns a course's work that has not been handed in.
func (c *Classroom) Open(ctx context.Context, course Course) (open []Assignment, err error) {
	path := "/v1/courses/" + url.PathEscape(course.ID) + "/courseWork"
	var done []string
	err = pages(ctx, c.api, path+"/-/studentSubmissions", url.Values{"userId": {"me"}}, func(page classPage) bool {
		for _, submission := range page.StudentSubmissions {
			if submission.State == "TURNED_IN" || submission.State == "RETURNED" {
				done = append(done, submission.CourseWorkID)
			}
		}
		return true
	})
	if err != nil {
		return nil, err
	}
	err = pages(ctx, c.api, path, url.Values{}, func(page classPage) bool {
		for _, work := range page.CourseWork {
			a := Assignment{Course: course.Name, Title: work.Title, Link: work.AlternateLink}
			if d := work.DueDate; d.Year != 0 {
				a.Due = time.Date(d.Year, time.Month(d.Month), d.Day, work.DueTime.Hours, work.DueTime.Minutes, 0, 0, time.UTC)
			}
			if !slices.Contains(done, work.ID) {
				open = append(open, a)
			}
		}
		return true
	})
	return open, err
}
