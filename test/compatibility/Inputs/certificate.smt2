; lusv certificate, format 1
; System: top
; Target: positive
; A run starts in Init, moves by Trans, and keeps Assume at each step. If every check
; below answers unsat, each Inv holds at every step of every run, by induction from those
; before it, and no run has a step at which Bad holds.
(set-logic ALL)
(declare-fun f0.noise (Int) Int)
(define-fun Init ((s0.first Bool) (s3.pre_r Real)) Bool
  (and (= s0.first true) (= s3.pre_r 0.0)))
(define-fun Assume ((s0.first Bool) (s3.pre_r Real) (i0.up Bool) (i2.gear Int)) Bool
  (and (=> (= i2.gear 1) i0.up) (<= 0 i2.gear) (<= i2.gear 1)))
(define-fun Trans ((s0.first Bool) (s3.pre_r Real) (i0.up Bool) (i2.gear Int) (s0.first@next Bool) (s3.pre_r@next Real)) Bool
  (and (= s0.first@next false)
     (= s3.pre_r@next (ite s0.first (/ 1.0 3.0) (/ s3.pre_r 2.0)))))
(define-fun Bad ((s0.first Bool) (s3.pre_r Real) (i0.up Bool) (i2.gear Int)) Bool
  (not (< 0.0 (ite s0.first (/ 1.0 3.0) (/ s3.pre_r 2.0)))))
(define-fun Inv ((s0.first Bool) (s3.pre_r Real) (i0.up Bool) (i2.gear Int)) Bool
  (let ((a!1 (not (< 0.0 (ite s0.first (/ 1.0 3.0) (* s3.pre_r (/ 1.0 2.0)))))))
  (not a!1)))
(declare-const i0.up@0 Bool)
(declare-const i2.gear@0 Int)
(declare-const s0.first@0 Bool)
(declare-const s3.pre_r@0 Real)
(declare-const i0.up@1 Bool)
(declare-const i2.gear@1 Int)
(declare-const s0.first@1 Bool)
(declare-const s3.pre_r@1 Real)

(push 1)
; Inv holds at step 0
(assert (Init s0.first@0 s3.pre_r@0))
(assert (Assume s0.first@0 s3.pre_r@0 i0.up@0 i2.gear@0))
(push 1)
(assert (not (Inv s0.first@0 s3.pre_r@0 i0.up@0 i2.gear@0)))
(check-sat)
(pop 1)
(pop 1)

(push 1)
; Inv holds after 1 step(s) at which it holds
(assert (Assume s0.first@1 s3.pre_r@1 i0.up@1 i2.gear@1))
(assert (Assume s0.first@0 s3.pre_r@0 i0.up@0 i2.gear@0))
(assert (Inv s0.first@0 s3.pre_r@0 i0.up@0 i2.gear@0))
(assert (Trans s0.first@0 s3.pre_r@0 i0.up@0 i2.gear@0 s0.first@1 s3.pre_r@1))
(push 1)
(assert (not (Inv s0.first@1 s3.pre_r@1 i0.up@1 i2.gear@1)))
(check-sat)
(pop 1)
(pop 1)

(push 1)
; what is proved excludes Bad
(assert (and (Assume s0.first@0 s3.pre_r@0 i0.up@0 i2.gear@0) (Inv s0.first@0 s3.pre_r@0 i0.up@0 i2.gear@0)))
(push 1)
(assert (Bad s0.first@0 s3.pre_r@0 i0.up@0 i2.gear@0))
(check-sat)
(pop 1)
(pop 1)
