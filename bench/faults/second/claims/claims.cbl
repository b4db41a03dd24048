       IDENTIFICATION DIVISION.
       PROGRAM-ID. CLAIMS.
      * SETTLES THE OPEN CLAIMS ON EVERY POLICY OF ONE HOLDER.
      * A POLICY'S EXCESS IS USED UP ONCE, OVER ITS CLAIMS IN ORDER.
       ENVIRONMENT DIVISION.
       INPUT-OUTPUT SECTION.
       FILE-CONTROL.
           SELECT HOLDER-FILE ASSIGN TO 'HOLDERS'
               ORGANIZATION IS INDEXED ACCESS MODE IS RANDOM
               RECORD KEY IS HO-NUMBER
               FILE STATUS IS WS-HOLDER-STATUS.
           SELECT POLICY-FILE ASSIGN TO 'POLICIES'
               ORGANIZATION IS INDEXED ACCESS MODE IS DYNAMIC
               RECORD KEY IS PO-NUMBER
               ALTERNATE RECORD KEY IS PO-HOLDER WITH DUPLICATES
               FILE STATUS IS WS-POLICY-STATUS.
           SELECT CLAIM-FILE ASSIGN TO 'CLAIMS'
               ORGANIZATION IS INDEXED ACCESS MODE IS DYNAMIC
               RECORD KEY IS CL-KEY
               FILE STATUS IS WS-CLAIM-STATUS.
       DATA DIVISION.
       FILE SECTION.
       FD  HOLDER-FILE.
       01  HOLDER-REC.
           05  HO-NUMBER           PIC 9(5).
           05  HO-NAME             PIC X(12).
           05  HO-YEARS            PIC 99.
           05  HO-ANNUAL-CAP       PIC 9(6).
       FD  POLICY-FILE.
       01  POLICY-REC.
           05  PO-NUMBER           PIC 9(6).
           05  PO-HOLDER           PIC 9(5).
           05  PO-STATE            PIC X.
               88  PO-IN-FORCE     VALUE 'A' 'G'.
           05  PO-EXCESS           PIC 9(4).
           05  PO-SHARE-PCT        PIC 99.
       FD  CLAIM-FILE.
       01  CLAIM-REC.
           05  CL-KEY.
               10  CL-POLICY       PIC 9(6).
               10  CL-SEQ          PIC 99.
           05  CL-STATE            PIC X.
               88  CL-OPEN         VALUE 'O'.
           05  CL-CAUSE            PIC X.
               88  CL-GLASS        VALUE 'G'.
           05  CL-AMOUNT           PIC 9(5)V99.
           05  CL-PAID             PIC 9(5)V99.
       WORKING-STORAGE SECTION.
       01  WS-HOLDER-STATUS        PIC XX.
       01  WS-POLICY-STATUS        PIC XX.
           88  POLICY-READ         VALUE '00' '02'.
       01  WS-CLAIM-STATUS         PIC XX.
       01  WS-REQUEST              PIC 9(5).
       01  WS-EXCESS-LEFT          PIC 9(4)V99.
       01  WS-CAP-LEFT             PIC 9(6)V99.
       01  WS-COVERED              PIC 9(5)V99.
       01  WS-PAYABLE              PIC 9(5)V99.
       01  WS-POLICIES             PIC 9(3) VALUE 0.
       01  WS-SETTLED              PIC 9(3) VALUE 0.
       01  WS-TOTAL                PIC 9(7)V99 VALUE 0.
       01  WS-OUT                  PIC Z,ZZZ,ZZ9.99.
       PROCEDURE DIVISION.
       0000-MAIN.
           OPEN INPUT HOLDER-FILE POLICY-FILE I-O CLAIM-FILE
           IF WS-HOLDER-STATUS NOT = '00' OR NOT POLICY-READ
              OR WS-CLAIM-STATUS NOT = '00'
               DISPLAY 'OPEN FAILED'
               MOVE 12 TO RETURN-CODE
           ELSE
               ACCEPT WS-REQUEST
               MOVE WS-REQUEST TO HO-NUMBER
               READ HOLDER-FILE
               IF WS-HOLDER-STATUS = '00'
                   PERFORM 1000-HOLDER
               ELSE
                   DISPLAY 'NO HOLDER ' WS-REQUEST
                   MOVE 8 TO RETURN-CODE
               END-IF
           END-IF
           CLOSE HOLDER-FILE POLICY-FILE CLAIM-FILE
           STOP RUN.
       1000-HOLDER.
           DISPLAY 'HOLDER ' HO-NUMBER ' ' HO-NAME
           MOVE HO-ANNUAL-CAP TO WS-CAP-LEFT
           MOVE HO-NUMBER TO PO-HOLDER
           START POLICY-FILE KEY IS = PO-HOLDER
           IF POLICY-READ
               READ POLICY-FILE NEXT
           END-IF
           PERFORM UNTIL NOT POLICY-READ OR PO-HOLDER NOT = HO-NUMBER
               PERFORM 2000-POLICY
               READ POLICY-FILE NEXT RECORD
           END-PERFORM
           MOVE WS-TOTAL TO WS-OUT
           DISPLAY 'POLICIES ' WS-POLICIES ' SETTLED ' WS-SETTLED
               ' PAID ' WS-OUT.
       2000-POLICY.
           ADD 1 TO WS-POLICIES
           MOVE PO-EXCESS TO WS-EXCESS-LEFT
           IF HO-YEARS >= 10 AND WS-POLICIES > 2
               DIVIDE 2 INTO WS-EXCESS-LEFT
           END-IF
           MOVE PO-NUMBER TO CL-POLICY
           MOVE 0 TO CL-SEQ
           START CLAIM-FILE KEY IS >= CL-KEY
           IF WS-CLAIM-STATUS = '00'
               READ CLAIM-FILE NEXT
           END-IF
           PERFORM UNTIL WS-CLAIM-STATUS NOT = '00'
                      OR CL-POLICY NOT = PO-NUMBER
               IF CL-OPEN
                   PERFORM 3000-CLAIM
               END-IF
               READ CLAIM-FILE NEXT RECORD
           END-PERFORM.
       3000-CLAIM.
           MOVE 0 TO CL-PAID
           IF PO-IN-FORCE
               PERFORM 4000-ASSESS
           ELSE
               MOVE 'R' TO CL-STATE
           END-IF
           REWRITE CLAIM-REC
           IF WS-CLAIM-STATUS NOT = '00'
               DISPLAY 'REWRITE FAILED ' WS-CLAIM-STATUS
               MOVE 12 TO RETURN-CODE
           END-IF
           MOVE CL-PAID TO WS-OUT
           DISPLAY CL-POLICY '/' CL-SEQ ' ' CL-STATE WS-OUT.
       4000-ASSESS.
           EVALUATE TRUE
               WHEN CL-GLASS
                   MOVE CL-AMOUNT TO WS-COVERED
               WHEN CL-AMOUNT > WS-EXCESS-LEFT
                   COMPUTE WS-COVERED = CL-AMOUNT - WS-EXCESS-LEFT
                   MOVE 0 TO WS-EXCESS-LEFT
               WHEN OTHER
                   SUBTRACT CL-AMOUNT FROM WS-EXCESS-LEFT
                   MOVE 0 TO WS-COVERED
           END-EVALUATE
           COMPUTE WS-PAYABLE ROUNDED =
               WS-COVERED * (100 - PO-SHARE-PCT) / 100
           IF WS-PAYABLE > WS-CAP-LEFT
               MOVE WS-CAP-LEFT TO CL-PAID
               MOVE 'C' TO CL-STATE
           ELSE
               MOVE WS-PAYABLE TO CL-PAID
               MOVE 'S' TO CL-STATE
           END-IF
           SUBTRACT CL-PAID FROM WS-CAP-LEFT
           ADD CL-PAID TO WS-TOTAL
           ADD 1 TO WS-SETTLED.
