// Lewko, EUROCRYPT 2012, appendix B.3, on an asymmetric pairing: LW11 with dual bases d_i and d*_i
// of dimension m in place of subgroups. Ciphertexts lie in G1 and keys in G2. A list of vectors
// is stored row after row.
#include <hibe/family.hpp>
#include <hibe/levels.hpp>
#include <pairbench/tables.hpp>
using namespace pairbench;

// Fixed vectors of elements, for computing the product of their powers.
template <GroupElement G>
class Basis {
 public:
  Basis(const Vector<G>& rows, Index m) : m_(m), tables_(rows) {}

  Vector<G> operator()(std::initializer_list<Fr> coefficients) const {
    Vector<Fr> exponents;
    for (const Fr& k : coefficients) exponents = exponents.followed_by(Vector<Fr>(m_, k));
    // Adding one half of the rows to the other shares each inversion among more points.
    Vector<G> rows = pow(tables_, exponents);
    while (rows.size() > m_) {
      const Index half = rows.size() / m_ / 2 * m_;
      rows = (rows.slice(0, half) * rows.slice(half, half))
                 .followed_by(rows.slice(2 * half, rows.size() - 2 * half));
    }
    return rows;
  }

 private:
  Index m_;
  Tables<G> tables_;
};

struct Lewko12 {
  static constexpr Index rows = 6;  // the other vectors of a larger basis serve only the proof

  struct PublicKey {
    Vector<G1> D;  // d_1..d_6
    GT A1, A2;
    FIELDS(D, A1, A2);
  };
  struct MasterKey {
    Fr alpha1, alpha2;
    Vector<G2> F, E;  // F is d*_1 and d*_2, which no user may hold unscaled
    FIELDS(alpha1, alpha2, F, E);
  };
  struct SecretKey {
    Vector<G2> E, K;
    FIELDS(E, K);
  };
  struct Header {
    Vector<G1> C;
    FIELDS(C);
  };

  static Index dimension(const auto& six_vectors) {
    require(six_vectors.size() != 0 && six_vectors.size() % rows == 0, "the key is malformed");
    return six_vectors.size() / rows;
  }

  // psi times the inverse transpose, by Gauss-Jordan. A random matrix has no zero pivot.
  static std::vector<Vector<Fr>> dual(std::vector<Vector<Fr>> d, const Fr& psi) {
    const Index m = d.size();
    for (Index i = 0; i < m; ++i) {
      d[i] = d[i].followed_by(Vector<Fr>(m));
      d[i].set(m + i, psi);
    }
    for (Index i = 0; i < m; ++i) {
      d[i] = d[i] * inverse(d[i][i]);
      for (Index j = 0; j < m; ++j) {
        if (j != i) d[j] = d[j] - d[i] * d[j][i];
      }
    }
    std::vector<Vector<Fr>> columns(m, Vector<Fr>(m));
    for (Index i = 0; i < m; ++i) {
      for (Index j = 0; j < m; ++j) columns[j].set(i, d[i][m + j]);
    }
    return columns;
  }

  static Keys<PublicKey, MasterKey> setup(const Options& options, Rng& rng) {
    const Index m = std::stoul(options.get<std::string>("dimension", "10"));
    require(m >= rows, "the dimension is below six");
    std::vector<Vector<Fr>> d;
    while (d.size() < m) d.push_back(rng.scalars(m));
    const Fr psi = rng.scalar(), alpha1 = rng.scalar(), alpha2 = rng.scalar();
    const Fr gamma = rng.scalar(), xi = rng.scalar(), theta = rng.scalar(), sigma = rng.scalar();
    const std::vector<Vector<Fr>> star = dual(d, psi);

    const std::array<Fr, rows> scale{gamma, xi, theta, theta, sigma, sigma};
    Vector<Fr> in_g1, in_g2 = star[0].followed_by(star[1]);
    for (Index i = 0; i < rows; ++i) {
      in_g1 = in_g1.followed_by(d[i]);
      in_g2 = in_g2.followed_by(star[i] * scale[i]);
    }
    const Vector<G2> FE = pow(G2::generator(), in_g2);
    const GT gT = GT::generator();
    return {{pow(G1::generator(), in_g1), pow(gT, alpha1 * psi), pow(gT, alpha2 * psi)},
            {alpha1, alpha2, FE.slice(0, 2 * m), FE.slice(2 * m, rows * m)}};
  }

  // K_i = y_i b1 + w_i b2 + r_i (I_i b3 - b4) + q_i (I_i b5 - b6), the y and w with these sums.
  static Vector<G2> levels(const Basis<G2>& b, const Fr& y_sum, const Fr& w_sum, const Path& path,
                           Rng& rng) {
    const auto draw = [&] { return rng.scalar(); };
    const std::vector<Fr> I = identity(path);
    const std::vector<Fr> y = summands(y_sum, I.size(), draw), w = summands(w_sum, I.size(), draw);
    Vector<G2> K;
    for (Index i = 0; i < I.size(); ++i) {
      const Fr r = draw(), q = draw();
      K = K.followed_by(b({y[i], w[i], r * I[i], -r, q * I[i], -q}));
    }
    return K;
  }

  static Basis<G2> prepare_keygen(const PublicKey& /*pk*/, const MasterKey& msk) {
    const Index m = dimension(msk.E);
    return {msk.F.followed_by(msk.E.slice(2 * m, 4 * m)), m};
  }
  static SecretKey keygen(const PublicKey& /*pk*/, const Basis<G2>& b, const MasterKey& msk,
                          const Path& path, Rng& rng) {
    return {msk.E, levels(b, msk.alpha1, msk.alpha2, path, rng)};
  }

  // Levels over E whose sums are zero add the new one, and randomise all of the parent's again.
  static Basis<G2> prepare_delegate(const PublicKey& /*pk*/, const SecretKey& sk) {
    return {sk.E, dimension(sk.E)};
  }
  static SecretKey delegate(const PublicKey& /*pk*/, const Basis<G2>& b, const SecretKey& parent,
                            const Path& child, Rng& rng) {
    const Index m = dimension(parent.E);
    require(parent.K.size() + m == m * child.size(), "a child is one level below its parent");
    return {parent.E, levels(b, 0, 0, child, rng) * parent.K.followed_by(Vector<G2>(m))};
  }

  struct Prepared {
    Basis<G1> shared, own;
    Table<GT> A1, A2;
  };
  static Prepared prepare(const PublicKey& pk) {
    const Index m = dimension(pk.D);
    return {{pk.D.slice(0, 2 * m), m}, {pk.D.slice(2 * m, 4 * m), m}, Table(pk.A1), Table(pk.A2)};
  }

  // C_i = s1 d1 + s2 d2 + t_i (d3 + I_i d4) + z_i (d5 + I_i d6). All levels share the first part.
  static Encapsulation<Header> encrypt(const PublicKey& /*pk*/, const Prepared& p, const Path& path,
                                       Rng& rng) {
    const Fr s1 = rng.scalar(), s2 = rng.scalar();
    const Vector<G1> shared = p.shared({s1, s2});
    Vector<G1> C;
    for (const Fr& I : identity(path)) {
      const Fr t = rng.scalar(), z = rng.scalar();
      C = C.followed_by(shared * p.own({t, I * t, z, I * z}));
    }
    return {.header = {std::move(C)}, .key = pow(p.A1, s1) * pow(p.A2, s2)};
  }

  static KeyLines prepare_decrypt(const SecretKey& sk) { return KeyLines(sk.K); }

  // C_i · K_i = psi (s1 y_i + s2 w_i), since the terms in I_i cancel.
  static GT decrypt(const SecretKey& /*sk*/, const KeyLines& K, const Path& /*path*/,
                    const Header& header) {
    return K.paired_with(header.C);
  }
};

HIBE_PLUGIN(Lewko12);
