// Package live holds a spoken conversation with one person. It finds the end of their speech, has it transcribed,
// submits it as an ordinary turn, and speaks the reply sentence by sentence.
//
// One goroutine owns a session's state (session.go). Whatever waits on a server runs beside it, and hands back
// a function for that goroutine to apply. listening.go is the way from audio to a turn, and speaking.go the way back.
// waking.go is what comes before them, where there is a wake word.
// Nothing here knows of sockets: a client is a channel of Input and a function that takes an Event.
package live
