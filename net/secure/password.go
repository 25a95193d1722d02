package secure

import (
	"crypto/hmac"
	"crypto/pbkdf2"
	"crypto/sha256"
)

// stretchRounds slows the guessing of a password from a captured proof. It
// costs a few milliseconds, which a running match can spare.
const stretchRounds = 20_000

// Password is a password made ready for one host. The zero value is no password.
type Password [sha256.Size]byte

// NewPassword stretches text for use with the host that has this key.
func NewPassword(text string, host PublicKey) Password {
	if text == "" {
		return Password{}
	}
	key, err := pbkdf2.Key(sha256.New, text, host[:], stretchRounds, sha256.Size)
	if err != nil {
		panic(err) // only a wrong length fails
	}
	return Password(key)
}

// Proof shows knowledge of a password. It is good on one channel only, so
// someone in the middle cannot pass it on.
type Proof [16]byte

// Prove makes the proof of password for this channel. No password has the zero Proof.
func (c *Channel) Prove(password Password) Proof {
	if password == (Password{}) {
		return Proof{}
	}
	mac := hmac.New(sha256.New, password[:])
	mac.Write(c.binding)
	return Proof(mac.Sum(nil))
}

// Verify reports whether the other end knows password.
func (c *Channel) Verify(password Password, proof Proof) bool {
	want := c.Prove(password)
	return hmac.Equal(want[:], proof[:])
}
