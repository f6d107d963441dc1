package store

import (
	"crypto/sha256"
	"encoding/hex"
	"time"
)

// Purpose is what a token opens.
type Purpose string

// The purposes of tokens.
const (
	Pairing Purpose = "pairing" // links an account to the person
	Invite  Purpose = "invite"  // makes a new member, named by the label
	SignIn  Purpose = "sign-in" // opens one dashboard session
	Session Purpose = "session"
)

// Token is a secret that expires. Only its hash is stored.
type Token struct {
	ID        int64
	CreatedAt time.Time
	ExpiresAt time.Time
	Purpose   Purpose
	Hash      string
	PersonID  int64
	Label     string
}

func hash(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// Issue stores a token for a secret, and clears away those that have expired.
func (tx *Tx) Issue(token Token, secret string) error {
	if err := tx.Where("expires_at <= ?", time.Now()).Delete(&Token{}).Error; err != nil {
		return err
	}
	token.Hash = hash(secret)
	return tx.Create(&token).Error
}

// Token returns the live token for a secret, or nil.
func (v View) Token(secret string, purposes ...Purpose) (*Token, error) {
	return First[Token](v.Where("hash = ? AND purpose IN ? AND expires_at > ?", hash(secret), purposes, time.Now()))
}

// Redeem returns the live token for a secret, or nil, and spends it.
func (tx *Tx) Redeem(secret string, purposes ...Purpose) (*Token, error) {
	token, err := tx.Token(secret, purposes...)
	if token == nil {
		return nil, err
	}
	return token, tx.Delete(token).Error
}
