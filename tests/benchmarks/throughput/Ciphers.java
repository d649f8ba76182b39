// jars: bcprov
import java.math.BigInteger;
import org.bouncycastle.crypto.digests.SHA3Digest;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.crypto.engines.AESEngine;
import org.bouncycastle.crypto.generators.BCrypt;
import org.bouncycastle.crypto.modes.AEADCipher;
import org.bouncycastle.crypto.modes.ChaCha20Poly1305;
import org.bouncycastle.crypto.modes.GCMBlockCipher;
import org.bouncycastle.crypto.params.AEADParameters;
import org.bouncycastle.crypto.params.KeyParameter;
import org.bouncycastle.math.ec.rfc8032.Ed25519;
import org.bouncycastle.util.encoders.Hex;

/** Bouncy Castle's cryptography, which is plain Java: two ciphers, SHA-3, bcrypt and two kinds of curve. */
public class Ciphers {
    static byte[] seal(AEADCipher cipher, byte[] key, byte[] message) throws Exception {
        cipher.init(true, new AEADParameters(new KeyParameter(key), 128, new byte[12]));
        byte[] sealed = new byte[cipher.getOutputSize(message.length)];
        cipher.doFinal(sealed, cipher.processBytes(message, 0, message.length, sealed, 0));
        return sealed;
    }

    static byte[] digest(byte[] message) {
        SHA3Digest sha3 = new SHA3Digest(256);
        sha3.update(message, 0, message.length);
        byte[] digest = new byte[sha3.getDigestSize()];
        sha3.doFinal(digest, 0);
        return digest;
    }

    public static void main(String[] args) throws Exception {
        byte[] message = new Prose().words(8000).getBytes();
        byte[] key = new byte[32];
        for (int round = 0; round < 12 * Integer.parseInt(args[0]); round++) {
            key = digest(seal(new GCMBlockCipher(new AESEngine()), key, message));
            key = digest(seal(new ChaCha20Poly1305(), key, message));
            key = digest(BCrypt.generate(key, new byte[16], 4));
            byte[] signature = new byte[Ed25519.SIGNATURE_SIZE];
            Ed25519.sign(key, 0, key, 0, key.length, signature, 0);
            BigInteger secret = new BigInteger(1, digest(signature));
            key = digest(CustomNamedCurves.getByName("secp256r1").getG().multiply(secret).getEncoded(true));
        }
        System.out.println(Hex.toHexString(key));
    }
}
