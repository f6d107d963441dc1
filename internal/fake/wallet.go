package fake

import (
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"fmt"
)

// ServiceAccountKey is the file that Google Cloud gives for a service account's key.
func ServiceAccountKey(key *rsa.PrivateKey) string {
	der, _ := x509.MarshalPKCS8PrivateKey(key) // an RSA key always encodes
	return fmt.Sprintf(`{"type":"service_account","client_email":"passes@project.example","private_key":%q}`, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der}))
}
