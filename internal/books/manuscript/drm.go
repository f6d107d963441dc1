package manuscript

import (
	"fmt"
	"slices"
)

// checkUnlocked refuses a book whose text is encrypted. Many that anyone may read have scrambled fonts, which are listed in the same way.
func (a *archive) checkUnlocked(spine []string) error {
	const list = "/meta-inf/encryption.xml"
	if a.files[list] == nil {
		if a.files["/meta-inf/sinf.xml"] != nil {
			return a.locked()
		}
		return nil
	}
	var encrypted struct {
		Parts []struct {
			URI string `xml:"URI,attr"`
		} `xml:"EncryptedData>CipherData>CipherReference"`
	}
	if err := a.decode(list, &encrypted); err != nil {
		return err
	}
	isListed := map[string]bool{}
	for _, part := range encrypted.Parts {
		isListed[partName(unescape(part.URI))] = true
	}
	if slices.ContainsFunc(spine, func(name string) bool { return isListed[name] }) {
		return a.locked()
	}
	return nil
}

func (a *archive) locked() error {
	scheme := "DRM"
	switch {
	case a.files["/meta-inf/license.lcpl"] != nil:
		scheme = "DRM (Readium LCP)"
	case a.files["/meta-inf/sinf.xml"] != nil:
		scheme = "DRM (Apple FairPlay)"
	case a.files["/meta-inf/rights.xml"] != nil:
		scheme = "DRM (Adobe)"
	case a.files["/rights.xml"] != nil:
		scheme = "DRM (Kobo)"
	}
	return fmt.Errorf("it is locked with %s. Its text is encrypted so that only the seller's apps can open it, and I don't remove such locks. Send a copy without DRM", scheme)
}
